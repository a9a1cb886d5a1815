//! What rules are called.

use super::{Family, Rule};

/// Well-known two-state rules, as name and notation. Case, spaces and punctuation in a name are ignored.
pub const NAMED_RULES: [(&str, &str); 24] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Diamoeba", "B35678/S5678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Anneal", "B4678/S35678"),
    ("Amoeba", "B357/S1358"),
    ("Gnarl", "B1/S1"),
    ("Live Free or Die", "B2/S0"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("AntiLife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

const OTHER_NAMES: [(&str, &str); 6] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
];

/// The headings under which rules are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleGroup {
    /// Two states on hexagons.
    Hexagonal,
    /// Wolfram's rules, which draw one row from the row above.
    OneDimensional,
    /// History and Super.
    History,
    /// Generations.
    Generations,
    /// The built-in tables.
    Table,
    /// Larger than Life.
    LargerThanLife,
}

impl RuleGroup {
    /// The heading.
    pub fn label(self) -> &'static str {
        match self {
            Self::Hexagonal => "Hexagonal",
            Self::OneDimensional => "One-dimensional",
            Self::History => "History",
            Self::Generations => "Generations",
            Self::Table => "Rule tables",
            Self::LargerThanLife => "Larger than Life",
        }
    }
}

/// A rule that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WellKnownRule {
    /// The heading that it comes under.
    pub group: RuleGroup,
    /// What people call it.
    pub name: &'static str,
    /// What it is parsed from.
    pub notation: &'static str,
}

const fn known(group: RuleGroup, name: &'static str, notation: &'static str) -> WellKnownRule {
    WellKnownRule { group, name, notation }
}

/// Well-known rules beyond [`NAMED_RULES`], group by group.
pub const WELL_KNOWN_RULES: &[WellKnownRule] = &[
    known(RuleGroup::Hexagonal, "Hexagonal Life", "B2/S34H"),
    known(RuleGroup::Hexagonal, "Callahan's rule", "B2o/S2m34H"),
    known(RuleGroup::OneDimensional, "Rule 30", "W30"),
    known(RuleGroup::OneDimensional, "Rule 90", "W90"),
    known(RuleGroup::OneDimensional, "Rule 110", "W110"),
    known(RuleGroup::History, "LifeHistory", "LifeHistory"),
    known(RuleGroup::History, "LifeSuper", "LifeSuper"),
    known(RuleGroup::Generations, "Brian's Brain", "/2/3"),
    known(RuleGroup::Generations, "Star Wars", "345/2/4"),
    known(RuleGroup::Generations, "Frogs", "12/34/3"),
    known(RuleGroup::Generations, "Spirals", "2/234/5"),
    known(RuleGroup::Generations, "Sticks", "3456/2/6"),
    known(RuleGroup::Generations, "Transers", "345/26/5"),
    known(RuleGroup::Generations, "Lava", "12345/45678/8"),
    known(RuleGroup::Generations, "Bloomerang", "234/34678/24"),
    known(RuleGroup::Generations, "Fireworks", "2/13/21"),
    known(RuleGroup::Table, "WireWorld", "WireWorld"),
    known(RuleGroup::Table, "Langton's ant", "Langtons-Ant"),
    known(RuleGroup::LargerThanLife, "Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM"),
    known(RuleGroup::LargerThanLife, "Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    known(RuleGroup::LargerThanLife, "Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    known(RuleGroup::LargerThanLife, "Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    known(RuleGroup::LargerThanLife, "Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
];

const LONGEST_FILE_NAME: usize = 120;

/// Whether a rule file may have this name. With `.rule` added, it is then a plain file's name on every system, and
/// never a path or a device.
pub fn is_rule_file_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    let is_numbered_port = stem.chars().count() == 4 && stem.ends_with(char::is_numeric);
    let is_device = matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || (is_numbered_port && (stem.starts_with("com") || stem.starts_with("lpt")));
    name.len() <= LONGEST_FILE_NAME
        && name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || "-_+.()".contains(c))
        && !name.contains("..")
        && !is_device
}

/// The notation that a name stands for.
pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(name);
    all_names().chain(OTHER_NAMES).find(|(name, _)| letters(name) == wanted).map(|(_, notation)| notation)
}

fn all_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMED_RULES.into_iter().chain(WELL_KNOWN_RULES.iter().map(|known| (known.name, known.notation)))
}

impl Rule {
    /// The rule's name in [`NAMED_RULES`] or [`WELL_KNOWN_RULES`], or else in its rule file.
    pub fn name(&self) -> Option<&'static str> {
        if let Family::Table(table) = self.family
            && !table.is_built_in()
        {
            return Some(table.name());
        }
        let written = self.to_string();
        // Golly has no letters for hexagons, so those rules are written as MAP.
        let is_this = |notation: &str| {
            notation == written
                || (written.starts_with("MAP") && notation.ends_with('H') && notation.parse() == Ok(*self))
        };
        all_names().find(|(_, notation)| is_this(notation)).map(|(name, _)| name)
    }
}
