//! Larger than Life and HROT as text.

use petri_engine::{Point, Rule, World};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn a_rule_is_written_back_as_golly_writes_it() {
    let cases = [
        ("r5, c1, m1, s34..58, b34..45, nm", "R5,C0,M1,S34..58,B34..45,NM"),
        ("5,34,45,34,58:T10,0", "R5,C0,M1,S34..58,B34..45,NM:T10,0"),
        ("R2,C2,S22-24,6,4,7,B6-9,7,NM", "R2,C0,S4,6-7,22-24,B6-9"),
        ("R500,C256,S,B,N+:P1000,1000", "R500,C256,S,B,N+:P1000,1000"),
        ("R2,C3,S2,B3,N@0a1b2ch", "R2,C3,S2,B3,N@0A1B2CH"),
        ("1,3,3,3,4", "B3/S23"),
        ("R1,C0,M1,S1..1,B1..1,NN", "B1/S0V"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,S2,B0,3:K8*,8", "B03/S2:K8*,8"),
    ];
    for (text, written) in cases {
        assert_eq!(text.parse::<World>().unwrap().to_string(), written);
    }
}

#[test]
fn a_refused_rule_names_the_cause() {
    let cases = [
        ("R2,C0,S2,B3,NL", "Triangular"),
        ("R2,C0,S2,B3,N@ffffffL", "Triangular"),
        ("R2,C0,S2,B3,NG", "Gaussian"),
        ("R1,C3,S2,B3,NW111101111,012", "State-weighted"),
        ("R2,C0,S2,B0-3", "B0"),
        ("R1,C3,S2,B0", "B0"),
        ("R501,C0,S2,B3", "from 1 to 500"),
        ("R0,C0,S2,B3", "from 1 to 500"),
        ("R2,C257,S2,B3", "256 states"),
        ("R2,C0,S25,B3", "more than 24"),
        ("R2,C0,S2,B3-99999999999", "more than 24"),
        ("R2,C0,S4-2,B3", "backwards"),
        ("R2,C0,M2,S1..2,B3..3,NM", "0 or 1"),
        ("R2,C0,S2,B3,N@fff", "6 hex digits"),
        ("R2,C0,S2,B3,NW1", "25 or 50"),
        ("R2,C0,S2,B3,Né", "one of M N"),
        ("R2,C0,B3", "is written like"),
        ("R2,C0,S2,B3:K8*,8", "Klein bottle"),
        ("R2,C0,S2,B3:T8+1,8", "shifted torus"),
        ("R2,C0,S2,B3:C8,8", "cross-surface"),
        ("R2,C0,S2,B3:S8", "sphere"),
        ("R5,C0,S2,B3:T9,80", "at least 10 cells"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<World>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn symmetries_follow_the_shape() {
    let sixth_of_a_turn = |cell: Point| Point::new(cell.x - cell.y, cell.x);
    for range in [2, 3, 40] {
        for letter in "MNC2BD+X*#HA3".chars() {
            let rule = rule(&format!("R{range},C0,S2,B3,N{letter}"));
            let wide = rule.wide().unwrap();
            assert_eq!(rule.is_isotropic(), !"HA3".contains(letter), "{rule}");
            assert_eq!(wide.is_hexagonal(), "HA3".contains(letter), "{rule}");
            assert_eq!(wide.is_preserved_by(sixth_of_a_turn), "HA".contains(letter), "{rule}");
        }
    }
    assert!(rule("R2,C0,S2,B3,N@880011").is_isotropic());
    assert!(!rule("R2,C0,S2,B3,N@880012").is_isotropic());
}
