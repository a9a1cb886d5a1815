//! `@COLORS` and `@NAMES`. They cannot change what happens, so a line that makes no sense is skipped.

use super::Sections;
use crate::State;

const LONGEST_STATE_NAME: usize = 60;

/// By state.
pub struct Looks {
    colours: Vec<Option<[u8; 3]>>,
    names: Vec<Option<String>>,
}

impl Looks {
    pub fn read(sections: &Sections, last_state: State) -> Self {
        let states = usize::from(last_state) + 1;
        let mut looks = Self { colours: vec![None; states], names: vec![None; states] };
        for line in &sections.colours {
            looks.read_colour(line.text);
        }
        for line in &sections.names {
            looks.read_name(line.text);
        }
        looks
    }

    pub fn colour(&self, state: State) -> Option<[u8; 3]> {
        *self.colours.get(usize::from(state))?
    }

    pub fn name(&self, state: State) -> Option<&str> {
        self.names.get(usize::from(state))?.as_deref()
    }

    pub fn bytes(&self) -> usize {
        let letters: usize = self.names.iter().flatten().map(String::len).sum();
        size_of_val(&*self.colours) + size_of_val(&*self.names) + letters
    }

    fn read_colour(&mut self, line: &str) {
        let numbers: Vec<u8> = line.split_whitespace().map_while(|word| word.parse().ok()).collect();
        match numbers[..] {
            [r1, g1, b1, r2, g2, b2] => self.fill_gradient([r1, g1, b1], [r2, g2, b2]),
            [state, red, green, blue, ..] if usize::from(state) < self.colours.len() => {
                self.colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }

    /// From state 1 to the last.
    fn fill_gradient(&mut self, first: [u8; 3], last: [u8; 3]) {
        let steps = (self.colours.len() - 2).max(1);
        for (step, colour) in self.colours[1..].iter_mut().enumerate() {
            let mixed =
                |part: usize| (usize::from(first[part]) * (steps - step) + usize::from(last[part]) * step) / steps;
            *colour = Some(std::array::from_fn(|part| mixed(part) as u8));
        }
    }

    fn read_name(&mut self, line: &str) {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Ok(state) = state.parse::<usize>()
            && let Some(slot) = self.names.get_mut(state)
        {
            *slot = Some(name.trim().chars().filter(|c| !c.is_control()).take(LONGEST_STATE_NAME).collect());
        }
    }
}
