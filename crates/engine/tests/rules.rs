//! Notations, and what a rule says about itself.

use petri_engine::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const LIFE_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn every_family_is_read_as_people_write_it_and_written_as_golly_does() {
    let spellings = [
        ("LifeHistory", "LifeHistory|B3/S23History|23/3history|b3s23History|Life History"),
        ("B36/S23Super", "B36/S23Super|HighLifeSuper"),
        ("B2/S34HHistory", "B2/S34HHistory|34/2hhistory"),
        ("B2-a/S12History", "B2-a/S12History"),
        ("B/S0123456HSuper", "B/S0123456HSuper"),
        ("345/2/4", "345/2/4|B2/S345/4|B2/S345/C4|B2/S345/G4|S345/B2/4|g4b2s345|Star Wars|StarWars"),
        ("/2/3", "/2/3|B2/S/3|g3b2s|Brian's Brain"),
        ("25/25/8H", "25/25/8H|B25/S25H/8|g8b25s25h|B25/S25/C8H"),
        ("1/1/256V", "1/1/256V"),
        ("12/2-a/3", "B2cekin/S12/3"),
        ("B3/S23", "23/3/2"),
        ("23/3/4", &format!("{LIFE_MAP}/4|{LIFE_MAP}==/4")),
        ("LifeSuper", &format!("{LIFE_MAP}Super")),
        ("W110", "W110|w110|Rule 110"),
        ("B2/S34H", "B2omp/S3-o3o4H"),
        ("WireWorld", "WireWorld|wireworld"),
        ("Langtons-Ant", "Langtons-Ant|Langton's ant"),
    ];
    for (canonical, spellings) in spellings {
        for spelling in spellings.split('|') {
            assert_eq!(rule(spelling).to_string(), canonical, "{spelling}");
        }
    }
    for known in WELL_KNOWN_RULES {
        assert_eq!(rule(known.notation).name(), Some(known.name));
        assert_eq!(rule(known.name), rule(known.notation));
    }
}

#[test]
fn what_is_refused_is_called_by_its_name() {
    let cases = [
        ("B2-ahi8/S14/NC2", "Wide-neighbourhood isotropic"),
        ("B3/S23|B36/S23", "Alternating"),
        ("B45/S34L", "Triangular"),
        ("34/45/3LE", "Triangular"),
        ("B3/S23Investigator", "Investigator"),
        ("JvN29", "Von Neumann machine"),
        ("W31", "Odd-numbered Wolfram"),
        ("W256", "up to 254"),
        ("23/03/3", "B0 Generations"),
        ("B03/S23History", "B0 History"),
        ("23/3/257", "2 to 256"),
        ("23/3/3History", "only on two-state"),
        ("B2a/S3H", "letters omp"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
    for name in ["Codd", "Banks-I", "Sand-Margolus-emulated", "Worm-1040512", "2x2-Blocks", "Mapping", "Gnarly"] {
        assert_eq!(name.parse::<Rule>(), Err(RuleError::UnknownName(name.into())));
    }
}

#[test]
fn hexagonal_letters_name_the_arrangements() {
    let born_from = |text: &str, cells: u16| rule(text).lives(cells);
    let arrangements = [
        ("B2o/SH", 0b010_001_000),
        ("B2m/SH", 0b010_000_001),
        ("B2p/SH", 0b100_000_001),
        ("B3o/SH", 0b110_001_000),
        ("B3m/SH", 0b010_001_010),
        ("B3p/SH", 0b010_100_001),
        ("B4o/SH", 0b100_100_011),
        ("B4m/SH", 0b100_101_010),
        ("B4p/SH", 0b010_101_010),
    ];
    for (text, own_cells) in arrangements {
        for (_, cells) in arrangements {
            assert_eq!(born_from(text, cells), cells == own_cells, "{text} {cells:b}");
        }
    }
}

#[test]
fn a_rule_of_any_family_knows_its_neighbourhood_and_symmetry() {
    for text in ["B2/S34H", "B2o/S2m34H", "B2o/S2m34HHistory", "2m34/2o/5H", "B/SHSuper", "R2,C2,S3,B4,NH"] {
        let read_back = rule(&rule(text).to_string());
        assert_eq!(read_back, rule(text));
        assert_eq!(read_back.neighbourhood(), Neighbourhood::Hexagonal, "{text}");
        assert!(!read_back.is_isotropic(), "{text}");
    }
    for text in ["Life", "W60", "/2/3", "WireWorld"] {
        assert_eq!(rule(text).neighbourhood(), Neighbourhood::Moore, "{text}");
    }
    for text in ["LifeHistory", "/2/3", "WireWorld", "Bosco's rule"] {
        assert!(rule(text).is_isotropic() && !rule(text).strobes(), "{text}");
        assert_eq!(rule(text).counts(), None, "{text}");
    }
    assert!(!rule("Langtons-Ant").is_isotropic());
    assert_eq!(rule("WireWorld").with_family(Family::History), None);
}

#[test]
fn transitions_are_switched_one_by_one() {
    let find = |name: &str| Transition::all().find(|transition| transition.to_string() == name).unwrap();
    assert_eq!(Transition::all().count(), 102);
    assert_eq!(Rule::LIFE.transitions().unwrap().iter().filter(|(_, is_on)| *is_on).count(), 26);
    assert_eq!(rule("LifeHistory").toggled(find("S2i")), Some(rule("B3/S2-i3History")));
    assert_eq!(rule("/2/3").toggled(find("S8")), Some(rule("8/2/3")));
    assert_eq!(rule("/2/3").toggled(find("B0")), None);
    assert_eq!(rule("B2/S34H").transitions(), None);
}

#[test]
fn states_are_named_and_converted() {
    let converted = |from: &str, to: &str| -> Vec<State> {
        (1..=rule(from).last_state().min(10)).map(|state| rule(to).convert_state(&rule(from), state)).collect()
    };
    assert_eq!(converted("LifeHistory", "Life"), [1, 0, 1, 0, 1, 0]);
    assert_eq!(converted("LifeSuper", "LifeHistory"), [1, 2, 3, 4, 5, 6, 3, 4, 1, 2]);
    assert_eq!(converted("345/2/4", "LifeHistory"), [1, 0, 0]);
    assert_eq!(converted("345/2/4", "/2/3"), [1, 2, 0]);
    assert_eq!(rule("LifeHistory").state_name(6), "wall");
    assert_eq!(rule("345/2/4").state_name(3), "dying 2");
    assert_eq!(rule("WireWorld").state_name(1), "electron head");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(110), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_read_is_written_so_that_it_is_read_again(
        text in "(B[1-4omp-]{0,3}/S[0-4cek-]{0,3}[HV]?|MAP[A-Za-f][A-Za-z+/]{5}([A-Za-z+/]{16}([A-Za-z+/]{64})?)?)(|History|Super|/[0-9])",
    ) {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
}
