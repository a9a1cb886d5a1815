//! What comes of a placement, in plain words.

use petri_analysis::Motion;
use petri_analysis::placement::{
    Coverage, Effect, Kind, LARGEST_PART, MOST_PART_CELLS, Objects, Obstacle, PartFate, TrafficChange, Validity,
};
use petri_engine::Point;

use super::{brief, counted, describe_halt, grouped, heading, listed};

/// Of more kinds of object than this, only the number is given.
const MOST_KINDS_NAMED: usize = 4;

/// Shown whole, it is the headline and then the detail.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectText {
    pub headline: String,
    /// A sentence or two, or nothing.
    pub detail: String,
}

/// What is needed to speak of the effects of one part.
pub struct Wording<'a> {
    pub part_name: &'a str,
    /// The name for an apgcode.
    pub object_name: &'a dyn Fn(&str) -> Option<String>,
    /// How a distance in cells is drawn, which on hexagons is sheared.
    pub drawn: &'a dyn Fn([f64; 2]) -> [f64; 2],
}

impl Wording<'_> {
    pub fn describe(&self, effect: &Effect) -> EffectText {
        if effect.leaves_nothing {
            return EffectText { headline: "Everything dies".into(), detail: String::new() };
        }
        // Each step takes out of `untold` what it has put into words.
        let mut untold = effect.clone();
        let mut sentences = Vec::new();
        let headline = if effect.breaks_more {
            self.breakage(&mut untold, &mut sentences)
        } else if let Some(turn) = self.turn(&mut untold, &mut sentences) {
            turn
        } else if let Some(meal) = self.meal(&mut untold) {
            meal
        } else {
            self.first_deed(&mut untold, &mut sentences)
        };
        let deeds = self.deeds(&untold);
        if !deeds.is_empty() {
            sentences.push(format!("It also {}.", listed(&deeds)));
        }
        EffectText { headline, detail: sentences.join(" ") }
    }

    fn breakage(&self, untold: &mut Effect, sentences: &mut Vec<String>) -> String {
        sentences.push(self.part_sentence(untold.part));
        match take_traffic(untold, &[TrafficChange::Stopped]) {
            Some((kind, _)) => format!("Wrecks what makes the {}", plural(&self.noun(&kind))),
            None => "Wrecks or upsets what is there".into(),
        }
    }

    /// Spaceships that arrive going one way, and leave going another.
    fn turn(&self, untold: &mut Effect, sentences: &mut Vec<String>) -> Option<String> {
        let mut rest = untold.clone();
        let (arriving, change) = take_traffic(&mut rest, &GONE).filter(|_| untold.part == PartFate::Survives)?;
        let is_turned = |kind: &Kind| kind.travels() && kind.apgcode == arriving.apgcode && *kind != arriving;
        let noun = self.noun(&arriving);
        let (leaving, subject, what_leaves) = if change == TrafficChange::OneRemoved {
            let index = rest.made.iter().position(|made| made.count == 1 && is_turned(&made.kind))?;
            (rest.made.remove(index).kind, noun.as_str(), format!("the {noun} leaves"))
        } else {
            let (leaving, _) =
                take_traffic(&mut rest, &[TrafficChange::Started]).filter(|(kind, _)| is_turned(kind))?;
            (leaving, "stream", format!("the {} leave", plural(&noun)))
        };
        *untold = rest;
        sentences.push(format!("{} survives, and {what_leaves} to the {}.", self.part_name, self.heading(&leaving)));
        Some(format!("Turns the {subject} {:.0}°", self.degrees_between(&arriving, &leaving)))
    }

    /// Spaceships that the part does away with, at no cost to itself.
    fn meal(&self, untold: &mut Effect) -> Option<String> {
        if untold.part != PartFate::Survives || untold.kinds(TrafficChange::Started).next().is_some() {
            return None;
        }
        let (kind, change) = take_traffic(untold, &GONE)?;
        let noun = self.noun(&kind);
        let gone = match change {
            TrafficChange::OneRemoved => format!("{} is", one(&noun)),
            TrafficChange::SeveralRemoved => format!("some {} are", plural(&noun)),
            _ => format!("the {} are", plural(&noun)),
        };
        Some(format!("{} survives and {gone} gone", self.part_name))
    }

    fn first_deed(&self, untold: &mut Effect, sentences: &mut Vec<String>) -> String {
        let makes_something = !untold.made.is_empty() || untold.makes_more;
        if untold.part == PartFate::UsedUp
            && makes_something
            && let Some((kind, _)) = take_traffic(untold, &[TrafficChange::OneRemoved])
        {
            sentences.push(format!("It uses up the {} that it meets.", self.noun(&kind)));
        } else if !self.deeds(untold).is_empty() {
            sentences.push(self.part_sentence(untold.part));
        }
        let mut deeds = self.deeds(untold).into_iter();
        let headline = match deeds.next() {
            Some(deed) => with_first_letter(&deed, char::to_uppercase),
            None if untold.part == PartFate::Damaged => {
                format!("{} is damaged, and nothing else changes", self.part_name)
            }
            None => format!("{} is gone, and nothing else changes", self.part_name),
        };
        let others: Vec<_> = deeds.collect();
        if !others.is_empty() {
            sentences.push(format!("It also {}.", listed(&others)));
        }
        untold.traffic.clear();
        untold.made.clear();
        untold.removed.clear();
        untold.makes_more = false;
        headline
    }

    /// Each starts with a verb, and the most telling come first.
    fn deeds(&self, effect: &Effect) -> Vec<String> {
        let mut made = self.objects(&effect.made);
        if effect.makes_more {
            made.push("cells that have no name".into());
        }
        let mut deeds = Vec::new();
        let mut later_deeds = Vec::new();
        for traffic in &effect.traffic {
            let noun = self.noun(&traffic.kind);
            let nouns = plural(&noun);
            match traffic.change {
                TrafficChange::Started if traffic.kind.travels() => {
                    deeds.push(format!("sends a stream of {nouns} {}", self.heading(&traffic.kind)));
                }
                TrafficChange::Started => deeds.push(format!("leaves a trail of {nouns}")),
                TrafficChange::Stopped => deeds.push(format!("stops the {nouns}")),
                TrafficChange::Thinned => deeds.push(format!("lets fewer {nouns} through")),
                TrafficChange::Shifted => deeds.push(format!("shifts the stream of {nouns}")),
                TrafficChange::OneRemoved => later_deeds.push(format!("takes out {}", one(&noun))),
                TrafficChange::SeveralRemoved => later_deeds.push(format!("takes out some {nouns}")),
            }
        }
        if !made.is_empty() && !effect.makes_more && effect.made == effect.removed {
            deeds.push(format!("moves or rephases {}", listed(&made)));
        } else {
            if !made.is_empty() {
                deeds.push(format!("makes {}", listed(&made)));
            }
            if !effect.removed.is_empty() {
                deeds.push(format!("removes {}", listed(&self.objects(&effect.removed))));
            }
        }
        deeds.extend(later_deeds);
        deeds
    }

    fn part_sentence(&self, fate: PartFate) -> String {
        let verb = match fate {
            PartFate::Survives => "survives",
            PartFate::UsedUp => "is used up",
            PartFate::Damaged => "is damaged",
            PartFate::Destroyed => "is destroyed",
        };
        format!("{} {verb}.", self.part_name)
    }

    fn objects(&self, all: &[Objects]) -> Vec<String> {
        if all.len() > MOST_KINDS_NAMED {
            let ships: u64 = all.iter().filter(|objects| objects.kind.travels()).map(|objects| objects.count).sum();
            let total = counted(all.iter().map(|objects| objects.count).sum::<u64>(), "object");
            return vec![if ships == 0 { total } else { format!("{total}, with {}", counted(ships, "spaceship")) }];
        }
        let phrase = |Objects { kind, count }: &Objects| {
            let noun = self.noun(kind);
            let amount = if *count == 1 { one(&noun) } else { format!("{} {}", grouped(count), plural(&noun)) };
            if kind.travels() { format!("{amount} heading {}", self.heading(kind)) } else { amount }
        };
        all.iter().map(phrase).collect()
    }

    fn noun(&self, kind: &Kind) -> String {
        match (self.object_name)(&kind.apgcode) {
            // Initials stay as they are.
            Some(name) if name.chars().nth(1).is_some_and(char::is_lowercase) => {
                with_first_letter(&name, char::to_lowercase)
            }
            Some(name) => name,
            None => unnamed(kind),
        }
    }

    fn direction(&self, kind: &Kind) -> [f64; 2] {
        (self.drawn)([kind.shift.x as f64, kind.shift.y as f64])
    }

    fn heading(&self, kind: &Kind) -> String {
        // Doubled, since a row of hexagons is half a cell to the side of the last.
        let [x, y] = self.direction(kind).map(|distance| (2.0 * distance).round() as i128);
        heading(Motion { period: 1, shift: Point::new(x, y) })
    }

    fn degrees_between(&self, first: &Kind, second: &Kind) -> f64 {
        let [x1, y1] = self.direction(first);
        let [x2, y2] = self.direction(second);
        (x1 * y2 - y1 * x2).abs().atan2(x1 * x2 + y1 * y2).to_degrees()
    }
}

const GONE: [TrafficChange; 3] = [TrafficChange::Stopped, TrafficChange::SeveralRemoved, TrafficChange::OneRemoved];

fn take_traffic(effect: &mut Effect, changes: &[TrafficChange]) -> Option<(Kind, TrafficChange)> {
    let index = effect.traffic.iter().position(|traffic| changes.contains(&traffic.change))?;
    let traffic = effect.traffic.remove(index);
    Some((traffic.kind, traffic.change))
}

/// An apgcode starts with its kind, and then the population or the period.
fn unnamed(kind: &Kind) -> String {
    let prefix = kind.apgcode.trim_start_matches("ov_").trim_start_matches('x').split('_').next().unwrap_or_default();
    match prefix.split_at_checked(1) {
        Some(("s", cells)) => format!("{cells}-cell still life"),
        Some(("p", period)) => format!("period-{period} oscillator"),
        _ => "spaceship".into(),
    }
}

fn one(noun: &str) -> String {
    let starts_with_vowel = ["a", "e", "i", "o", "u", "8", "11-", "18-"].iter().any(|start| noun.starts_with(start));
    format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix("loaf") {
        Some(start) => format!("{start}loaves"),
        None if noun.ends_with(['s', 'x']) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

fn with_first_letter<I: Iterator<Item = char>>(text: &str, change: impl Fn(char) -> I) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(change).chain(letters).collect()
}

/// `None` if the effect is proved.
pub fn describe_validity(validity: Validity) -> Option<String> {
    match validity {
        Validity::Proved => None,
        Validity::CheckedTo(generation) => Some(format!("Checked on this dish to generation {}.", brief(generation))),
        Validity::DisturbedAfter(generation) => {
            Some(format!("On this dish it is disturbed after generation {}.", brief(generation)))
        }
    }
}

pub fn describe_coverage(coverage: Coverage, outcomes: usize) -> String {
    let placements = counted(coverage.placements, "placement");
    let mut text = format!("{} from {placements} within {} cells.", counted(outcomes, "outcome"), coverage.reach);
    if coverage.is_partial {
        text += " The messiest were not followed to their end.";
    }
    if coverage.dropped_ships {
        text += " The spaceship that comes with it is left out.";
    }
    text
}

/// Says what to do about it, too.
pub fn describe_obstacle(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::EmptyPart => "It has no live cells to place.".into(),
        Obstacle::PartTooLarge => format!(
            "It is too large to try. The limit is {} cells, within {LARGEST_PART} × {LARGEST_PART}.",
            grouped(MOST_PART_CELLS)
        ),
        Obstacle::Crowded => "There are too many cells here. Hold it somewhere emptier.".into(),
        Obstacle::Unsettled => {
            "The cells here do not settle soon. Run the dish on, or hold it somewhere calmer.".into()
        }
        Obstacle::NothingNear => "Nothing comes near it here. Hold it closer to other cells, or to their path.".into(),
        Obstacle::Halted(halt) => format!("The search ended, since {}.", describe_halt(halt)),
    }
}

#[cfg(test)]
mod tests {
    use petri_analysis::placement::Traffic;

    use super::*;

    fn kind(apgcode: &str, x: i128, y: i128) -> Kind {
        Kind { apgcode: apgcode.into(), shift: Point::new(x, y) }
    }

    fn effect(part: PartFate, gliders: &[(TrafficChange, i128, i128)], made: &[(u64, Kind)]) -> Effect {
        Effect {
            part,
            traffic: gliders.iter().map(|&(change, x, y)| Traffic { kind: kind("xq4_153", x, y), change }).collect(),
            made: made.iter().cloned().map(|(count, kind)| Objects { kind, count }).collect(),
            removed: Vec::new(),
            makes_more: false,
            breaks_more: false,
            leaves_nothing: false,
        }
    }

    #[track_caller]
    fn check(effect: Effect, headline: &str, detail: &str) {
        let object_name = |apgcode: &str| match apgcode {
            "xq4_153" => Some("Glider".to_string()),
            "xs7_2596" => Some("Loaf".to_string()),
            _ => None,
        };
        let text = Wording { part_name: "Part", object_name: &object_name, drawn: &|cell| cell }.describe(&effect);
        assert_eq!((text.headline.as_str(), text.detail.as_str()), (headline, detail));
    }

    #[test]
    fn every_part_of_an_effect_is_told_once() {
        use TrafficChange::*;
        let loaves = || (2, kind("xs7_2596", 0, 0));
        check(
            effect(PartFate::Survives, &[(Stopped, 1, 1)], &[loaves()]),
            "Part survives and the gliders are gone",
            "It also makes 2 loaves.",
        );
        check(
            effect(PartFate::Survives, &[(Started, 1, -1), (Stopped, 1, 1)], &[]),
            "Turns the stream 90°",
            "Part survives, and the gliders leave to the north-east.",
        );
        check(
            effect(PartFate::Survives, &[(OneRemoved, 1, 1)], &[(1, kind("xq4_153", -1, -1))]),
            "Turns the glider 180°",
            "Part survives, and the glider leaves to the north-west.",
        );
        check(
            effect(PartFate::UsedUp, &[(OneRemoved, 1, 1)], &[(1, kind("xs8_35ac", 0, 0))]),
            "Makes an 8-cell still life",
            "It uses up the glider that it meets.",
        );
        check(
            effect(PartFate::Destroyed, &[(SeveralRemoved, 1, 1)], &[loaves(), (1, kind("xq4_153", -1, 1))]),
            "Makes 2 loaves and a glider heading south-west",
            "Part is destroyed. It also takes out some gliders.",
        );
        check(effect(PartFate::UsedUp, &[], &[]), "Part is gone, and nothing else changes", "");
        check(
            Effect { breaks_more: true, ..effect(PartFate::Destroyed, &[(Stopped, 1, 1)], &[]) },
            "Wrecks what makes the gliders",
            "Part is destroyed.",
        );
    }
}
