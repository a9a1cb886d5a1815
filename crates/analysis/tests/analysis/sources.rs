//! What is told of a gun or a puffer.

use petri_analysis::*;
use petri_engine::*;

use crate::scenes::*;

fn source(start: &Snapshot) -> Source {
    *fate(start).source.unwrap()
}

fn emissions(source: &Source) -> Vec<(&str, u64)> {
    source.emissions.iter().map(|emission| (emission.apgcode.as_str(), emission.count)).collect()
}

#[test]
fn a_gun_is_told_from_its_stream_and_from_what_lies_about() {
    let gun = rle(GOSPER_GUN);
    for start in [gun.clone(), with(gun.clone(), "oo oo", -500, 500), with(gun.clone(), GLIDER, 0, 300)] {
        let source = source(&start);
        assert_eq!(source.motion, Motion { period: 30, shift: Point::ZERO });
        assert_eq!(source.pattern, gun.pattern);
        assert!(gun.pattern.bounds().unwrap().expanded(4).encloses(source.envelope), "{:?}", source.envelope);
        assert_eq!(rows(&source.census), [("xs4_33", 2)]);
        assert_eq!(source.census.other_cells, 28u32.into());
        assert_eq!(source.census.halt, None);
        assert_eq!(emissions(&source), [("xq4_153", 1)]);
    }
}

#[test]
fn a_puffer_leaves_its_debris() {
    let source = source(&rle(SWITCH_ENGINE));
    assert_eq!(source.motion.period, 288);
    assert_eq!(emissions(&source), [("xs4_33", 8)]);
}

#[test]
fn a_film_of_the_envelope_loops() {
    for start in [rle(GOSPER_GUN), later(&rle(GOSPER_GUN), 7), rle(SWITCH_ENGINE)] {
        let Source { generation, motion, envelope, .. } = source(&start);
        let first = later(&start, generation - start.generation);
        let frame = |age: u64| later(&first, age.into()).pattern.translated(-motion.glide(age)).clipped(envelope);
        for age in (0..motion.period).step_by(7) {
            assert!(!frame(age).is_empty());
            assert_eq!(frame(age + motion.period), frame(age));
            assert_eq!(frame(age + 1001 * motion.period), frame(age));
        }
    }
}
