//! What an apgcode says of its object before any cell is read.

/// From the rarest kind to the commonest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ObjectKind {
    Spaceship,
    Oscillator,
    StillLife,
}

/// The start of an apgcode, such as the `xq4` of `xq4_153` or the `ov_p46` of an oversized object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ApgcodePrefix {
    pub kind: ObjectKind,
    pub period: u64,
}

impl ApgcodePrefix {
    pub fn of(apgcode: &str) -> Option<Self> {
        let code = apgcode.strip_prefix("ov_").or_else(|| apgcode.strip_prefix('x'))?;
        let (letter, number) = code.split('_').next()?.split_at_checked(1)?;
        match letter {
            "s" => Some(Self { kind: ObjectKind::StillLife, period: 1 }),
            "p" => Some(Self { kind: ObjectKind::Oscillator, period: number.parse().ok()? }),
            "q" => Some(Self { kind: ObjectKind::Spaceship, period: number.parse().ok()? }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_kind_and_period_are_read_from_any_code() {
        let read = |apgcode| ApgcodePrefix::of(apgcode).map(|prefix| (prefix.kind, prefix.period));
        assert_eq!(read("xs4_33"), Some((ObjectKind::StillLife, 1)));
        assert_eq!(read("xq4_153"), Some((ObjectKind::Spaceship, 4)));
        assert_eq!(read("ov_p46"), Some((ObjectKind::Oscillator, 46)));
        assert_eq!(read("x"), None);
    }
}
