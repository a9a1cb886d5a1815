//! How a spaceship moves, for someone who has not met `c/4`.

use petri_analysis::Motion;

use super::counted;

/// `south-east`. Empty for what does not travel.
pub fn heading(motion: Motion) -> String {
    let mut words = Vec::new();
    if motion.shift.y != 0 {
        words.push(if motion.shift.y < 0 { "north" } else { "south" });
    }
    if motion.shift.x != 0 {
        words.push(if motion.shift.x < 0 { "west" } else { "east" });
    }
    words.join("-")
}

/// `Moves 1 cell diagonally every 4 generations (c/4)`, of something that travels.
pub fn explain_motion(motion: Motion) -> String {
    let across = motion.shift.x.unsigned_abs();
    let down = motion.shift.y.unsigned_abs();
    let way = if across == down {
        format!("{} diagonally", counted(across, "cell"))
    } else if across == 0 || down == 0 {
        counted(across.max(down), "cell")
    } else {
        let vertically = if motion.shift.y < 0 { "up" } else { "down" };
        format!("{} across and {down} {vertically}", counted(across, "cell"))
    };
    let time = if motion.period == 1 { "generation".into() } else { counted(motion.period, "generation") };
    format!("Moves {way} every {time} ({})", motion.speed())
}

#[cfg(test)]
mod tests {
    use petri_engine::Point;

    use super::*;

    #[test]
    fn a_speed_is_spelt_out_before_its_notation() {
        let explained = |period, x, y| explain_motion(Motion { period, shift: Point::new(x, y) });
        assert_eq!(explained(4, 1, -1), "Moves 1 cell diagonally every 4 generations (c/4)");
        assert_eq!(explained(4, -2, 0), "Moves 2 cells every 4 generations (c/2)");
        assert_eq!(explained(6, 1, -2), "Moves 1 cell across and 2 up every 6 generations ((2,1)c/6)");
        assert_eq!(explained(1, 0, 1), "Moves 1 cell every generation (c)");
    }
}
