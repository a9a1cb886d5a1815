//! Rules written as their whole truth table: MAP, and Wolfram's numbers.

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{CENTRE, Cells, Neighbourhood, Rule, RuleError};

/// Golly writes MAP data unpadded, and takes it with or without padding and spare bits.
const MAP_BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Golly's QuickLife, which runs its two-state rules, reads hexagonal data with the top and bottom rows exchanged.
const QUICKLIFE_HEXAGONAL: [u32; 7] = [1, 0, 5, 4, 3, 8, 7];

/// The bits of a neighbourhood that index the data, highest first.
fn reading_order(neighbourhood: Neighbourhood) -> Vec<u32> {
    (0..9).rev().filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1).collect()
}

fn index_of(cells: Cells, order: &[u32]) -> usize {
    order.iter().fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1))
}

/// What follows `MAP`.
pub struct MapData {
    bytes: Vec<u8>,
    pub neighbourhood: Neighbourhood,
}

impl MapData {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let bytes = MAP_BASE64.decode(text).unwrap_or_default();
        let neighbourhood = match bytes.len() {
            64 => Neighbourhood::Moore,
            16 => Neighbourhood::Hexagonal,
            4 => Neighbourhood::VonNeumann,
            _ => return Err(RuleError::Malformed("MAP must be followed by 86, 22 or 6 characters of base64".into())),
        };
        Ok(Self { bytes, neighbourhood })
    }

    /// The rule, when nothing follows the data.
    pub fn rule_alone(&self) -> Rule {
        if self.neighbourhood == Neighbourhood::Hexagonal {
            self.read(&QUICKLIFE_HEXAGONAL)
        } else {
            self.rule_in_family()
        }
    }

    /// The births and survivals, when a family follows the data.
    pub fn rule_in_family(&self) -> Rule {
        self.read(&reading_order(self.neighbourhood))
    }

    fn read(&self, order: &[u32]) -> Rule {
        Rule::from_fn(|cells| {
            let index = index_of(cells, order);
            self.bytes[index / 8] << (index % 8) & 0x80 != 0
        })
    }
}

/// The MAP of a rule that looks no further than this neighbourhood, as [`MapData::rule_in_family`] reads it.
pub fn written(rule: &Rule, neighbourhood: Neighbourhood) -> String {
    let order = reading_order(neighbourhood);
    let mut bytes = vec![0; 1 << order.len() >> 3];
    for cells in (0..512).filter(|&cells| rule.lives(cells)) {
        let index = index_of(cells, &order);
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    format!("MAP{}", MAP_BASE64.encode(bytes))
}

/// From the digits after `W`.
pub fn parse_wolfram(digits: &str) -> Result<Rule, RuleError> {
    match digits.parse::<u8>() {
        Ok(code) if code % 2 == 0 => Ok(wolfram(code)),
        Ok(_) => Err(RuleError::Unsupported("Odd-numbered Wolfram")),
        Err(_) => Err(RuleError::Malformed("W must be followed by an even number up to 254, as in W110".into())),
    }
}

/// Live cells stay, and a cell is born from the three above it.
fn wolfram(code: u8) -> Rule {
    Rule::from_fn(|cells| cells & CENTRE != 0 || code >> (cells >> 6) & 1 == 1)
}

pub fn wolfram_code(rule: &Rule) -> Option<u8> {
    let code: u8 = (0..8).map(|above| u8::from(rule.lives(above << 6)) << above).sum();
    (code.is_multiple_of(2) && wolfram(code) == *rule).then_some(code)
}
