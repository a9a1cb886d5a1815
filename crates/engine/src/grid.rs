//! The surface that cells live on, in Golly's notation.

use std::{fmt, str::FromStr};

use crate::{COORDINATE_LIMIT, Point, Rect};

/// The longest side of a bounded grid.
pub const MAX_GRID_SIDE: u32 = 2_000_000_000;

/// The pair of edges at which a torus is shifted or a Klein bottle twisted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seam {
    /// Crossing the top or bottom changes the column.
    TopBottom,
    /// Crossing the left or right changes the row.
    LeftRight,
}

/// How the edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Not joined: nothing lives beyond them.
    Plane,
    /// Opposite edges are joined.
    Torus,
    /// A torus on which crossing the seam, downwards or rightwards, also moves this far along it.
    ShiftedTorus(Seam, i32),
    /// Crossing the seam mirrors, and moves along by one cell if the flag is set.
    KleinBottle(Seam, bool),
    /// Crossing any edge mirrors.
    CrossSurface,
    /// The top is joined to the left and the bottom to the right.
    Sphere,
}

/// Why a grid was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GridError(&'static str);

/// A topology with a size. A side of 0 is endless.
///
/// ```
/// # use petri_engine::{Grid, Point};
/// let dish: Grid = "T8,6".parse()?;
/// assert_eq!(dish.wrap(Point::new(4, 0)), Some(Point::new(-4, 0)));
/// # Ok::<(), petri_engine::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    topology: Topology,
    width: u32,
    height: u32,
}

impl Default for Grid {
    fn default() -> Self {
        Self::ENDLESS
    }
}

impl Grid {
    /// The endless plane.
    pub const ENDLESS: Self = Self { topology: Topology::Plane, width: 0, height: 0 };

    /// Checks that the topology can have this size.
    pub fn new(topology: Topology, width: u32, height: u32) -> Result<Self, GridError> {
        if width.max(height) > MAX_GRID_SIDE {
            return Err(GridError("a grid's side can be at most 2,000,000,000 cells"));
        }
        if width.min(height) == 0 && !matches!(topology, Topology::Plane | Topology::Torus) {
            return Err(GridError("only a plane or an unshifted torus can have an endless side"));
        }
        if topology == Topology::Sphere && width != height {
            return Err(GridError("a sphere takes one size, as in S40"));
        }
        let length = |seam| if seam == Seam::TopBottom { width } else { height };
        let topology = match topology {
            _ if width.max(height) == 0 => Topology::Plane,
            Topology::ShiftedTorus(seam, shift) => match shift % length(seam) as i32 {
                0 => Topology::Torus,
                shift => Topology::ShiftedTorus(seam, shift),
            },
            // Golly ignores the shift on a seam of odd length.
            Topology::KleinBottle(seam, shifted) => Topology::KleinBottle(seam, shifted && length(seam) % 2 == 0),
            other => other,
        };
        Ok(Self { topology, width, height })
    }

    /// How the edges are joined.
    pub fn topology(self) -> Topology {
        self.topology
    }

    /// The number of columns, or 0 if endless.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows, or 0 if endless.
    pub fn height(self) -> u32 {
        self.height
    }

    /// Whether there is no edge at all.
    pub fn is_endless(self) -> bool {
        self == Self::ENDLESS
    }

    /// Whether there is an edge on all four sides.
    pub fn is_finite(self) -> bool {
        self.width > 0 && self.height > 0
    }

    /// The cells of the grid. An endless side reaches well past [`COORDINATE_LIMIT`].
    pub fn rect(self) -> Rect {
        let side = |cells: u32| if cells == 0 { 4 * COORDINATE_LIMIT } else { i128::from(cells) };
        let width = side(self.width);
        let height = side(self.height);
        Rect::new(Point::new(-(width / 2), -(height / 2)), width, height)
    }

    /// The offsets at which a plain torus repeats around itself, and no offset, which is all that other grids have.
    pub fn laps(self) -> impl Iterator<Item = Point> {
        let offsets = move |cells: u32| {
            let wraps = cells > 0 && self.topology == Topology::Torus;
            [0, i128::from(cells), -i128::from(cells)].into_iter().take(if wraps { 3 } else { 1 })
        };
        offsets(self.width).flat_map(move |x| offsets(self.height).map(move |y| Point::new(x, y)))
    }

    /// The cell that is seen at `cell`, which is in the grid or just outside it. `None` is a wall.
    pub fn wrap(self, cell: Point) -> Option<Point> {
        let rect = self.rect();
        if rect.contains(cell) {
            return Some(cell);
        }
        let width = rect.width();
        let height = rect.height();
        let Point { x, y } = cell - rect.min;
        // Which edges were crossed: -1, 0 or 1.
        let across = x.div_euclid(width);
        let down = y.div_euclid(height);
        let mirrored_x = |shift: i128| if down == 0 { x } else { width - 1 - shift - x };
        let mirrored_y = |shift: i128| if across == 0 { y } else { height - 1 - shift - y };
        let joined = match self.topology {
            Topology::Plane => return None,
            Topology::Torus => Point::new(x, y),
            Topology::ShiftedTorus(Seam::TopBottom, shift) => Point::new(x + down * i128::from(shift), y),
            Topology::ShiftedTorus(Seam::LeftRight, shift) => Point::new(x, y + across * i128::from(shift)),
            Topology::KleinBottle(Seam::TopBottom, shifted) => Point::new(mirrored_x(shifted.into()), y),
            Topology::KleinBottle(Seam::LeftRight, shifted) => Point::new(x, mirrored_y(shifted.into())),
            // Diagonally beyond a corner lies that corner itself.
            Topology::CrossSurface | Topology::Sphere if across != 0 && down != 0 => Point::new(x - across, y - down),
            Topology::CrossSurface => Point::new(mirrored_x(0), mirrored_y(0)),
            Topology::Sphere => Point::new(y - down, x - across),
        };
        Some(rect.min + Point::new(joined.x.rem_euclid(width), joined.y.rem_euclid(height)))
    }
}

/// One side of a grid as written: `30`, `30*`, `30+5` or `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    cells: u32,
    twisted: bool,
    shift: i32,
}

const GRID_SYNTAX: GridError = GridError("a grid is P, T, K, C or S and a size, as in T64,48");

impl Side {
    fn is_plain(self) -> bool {
        !self.twisted && self.shift == 0
    }
}

impl FromStr for Side {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let (cells, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        if cells.is_empty() {
            return Err(GRID_SYNTAX);
        }
        let shift = rest.strip_prefix('*').unwrap_or(rest);
        Ok(Self {
            // A number too long to parse is refused with the other oversized ones.
            cells: cells.parse().unwrap_or(u32::MAX),
            twisted: rest.starts_with('*'),
            shift: if shift.is_empty() { 0 } else { shift.parse().map_err(|_| GRID_SYNTAX)? },
        })
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let (letter, size) = text.trim().split_at_checked(1).ok_or(GRID_SYNTAX)?;
        let sides = size.split_once(',');
        let across: Side = sides.map_or(size, |(across, _)| across).trim().parse()?;
        let down = match sides {
            Some((_, down)) => down.trim().parse()?,
            None => Side { cells: across.cells, twisted: false, shift: 0 },
        };
        let is_plain = across.is_plain() && down.is_plain();
        let topology = match letter.to_ascii_uppercase().as_str() {
            "P" if is_plain => Topology::Plane,
            "C" if is_plain => Topology::CrossSurface,
            "S" if is_plain => Topology::Sphere,
            "T" if is_plain => Topology::Torus,
            "T" if down.is_plain() && !across.twisted => Topology::ShiftedTorus(Seam::TopBottom, across.shift),
            "T" if across.is_plain() && !down.twisted => Topology::ShiftedTorus(Seam::LeftRight, down.shift),
            "K" if down.is_plain() && across.twisted => Topology::KleinBottle(Seam::TopBottom, across.shift != 0),
            "K" if across.is_plain() => Topology::KleinBottle(Seam::LeftRight, down.shift != 0),
            "P" | "C" | "S" | "T" | "K" => {
                return Err(GridError("only one side of a torus or Klein bottle can be shifted or twisted"));
            }
            _ => return Err(GRID_SYNTAX),
        };
        Self::new(topology, across.cells, down.cells)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { topology, width, height } = *self;
        let twist = |shifted| if shifted { "*+1" } else { "*" };
        match topology {
            Topology::Plane => write!(f, "P{width},{height}"),
            Topology::Torus => write!(f, "T{width},{height}"),
            Topology::ShiftedTorus(Seam::TopBottom, shift) => write!(f, "T{width}{shift:+},{height}"),
            Topology::ShiftedTorus(Seam::LeftRight, shift) => write!(f, "T{width},{height}{shift:+}"),
            Topology::KleinBottle(Seam::TopBottom, shifted) => write!(f, "K{width}{},{height}", twist(shifted)),
            Topology::KleinBottle(Seam::LeftRight, shifted) => write!(f, "K{width},{height}{}", twist(shifted)),
            Topology::CrossSurface => write!(f, "C{width},{height}"),
            Topology::Sphere => write!(f, "S{width}"),
        }
    }
}
