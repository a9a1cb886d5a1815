//! An axis: its range, and how far along it each value lies.

/// Zero has no logarithm, and lies this many powers of ten before 1.
const ROOM_FOR_ZERO: f64 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    Even,
    /// Each power of ten takes the same room.
    Logarithmic,
    /// Even, with fractions and a percent sign.
    Percent,
    /// Even, with these names at 0, 1, 2 and so on.
    Named(Vec<String>),
}

impl Scale {
    pub fn logarithmic_if(is_logarithmic: bool) -> Self {
        if is_logarithmic { Self::Logarithmic } else { Self::Even }
    }

    /// Where a value lies, in units that are all drawn the same length.
    pub fn place(&self, value: f64) -> f64 {
        match self {
            Self::Logarithmic if value < 1.0 => (value - 1.0) * ROOM_FOR_ZERO,
            Self::Logarithmic => value.log10(),
            Self::Even | Self::Percent | Self::Named(_) => value,
        }
    }

    pub fn value_at(&self, place: f64) -> f64 {
        match self {
            Self::Logarithmic if place < 0.0 => place / ROOM_FOR_ZERO + 1.0,
            Self::Logarithmic => 10f64.powf(place),
            Self::Even | Self::Percent | Self::Named(_) => place,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub title: String,
    pub scale: Scale,
    /// Values are counted from here, which keeps them exact where a float could not hold the whole number.
    pub origin: u128,
    pub low: f64,
    pub high: f64,
}

impl Axis {
    pub fn from_zero(title: &str, scale: Scale, high: f64) -> Self {
        Self { title: title.into(), scale, origin: 0, low: 0.0, high }
    }

    /// One slot for each name.
    pub fn named(title: &str, names: Vec<String>) -> Self {
        let high = names.len() as f64 - 0.5;
        Self { title: title.into(), scale: Scale::Named(names), origin: 0, low: -0.5, high }
    }

    /// Longer at its high end, by a share of its length.
    pub fn with_headroom(self, share: f64) -> Self {
        Self { high: self.value_at(1.0 + share), ..self }
    }

    /// Gives how far along a value lies, from 0 at the low end to 1 at the high end.
    pub(super) fn shares(&self) -> impl Fn(f64) -> f64 {
        let low = self.scale.place(self.low);
        let length = self.scale.place(self.high) - low;
        move |value| (self.scale.place(value) - low) / length
    }

    pub(super) fn value_at(&self, share: f64) -> f64 {
        let low = self.scale.place(self.low);
        self.scale.value_at(low + share * (self.scale.place(self.high) - low))
    }

    /// The title, with a word on a scale that could be misread.
    pub(super) fn full_title(&self) -> String {
        let note = if self.scale == Scale::Logarithmic { " (logarithmic scale)" } else { "" };
        format!("{}{note}", self.title)
    }
}
