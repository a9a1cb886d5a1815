//! Every action, with its label and keys. Menus, the toolbar, keys, the palette and the help sheet all come from here.

use serde::{Deserialize, Serialize};

use crate::platform::IS_WEB;

/// They act on the browser's own tabs, so a page must not offer them.
const KEPT_BY_BROWSERS: [&str; 6] = ["Ctrl+T", "Ctrl+W", "Ctrl+PageDown", "Ctrl+PageUp", "Ctrl+Tab", "Ctrl+Shift+Tab"];

/// The menu that a command is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    View,
    Dish,
    Help,
}

impl Menu {
    pub const ALL: [Self; 5] = [Self::File, Self::Edit, Self::View, Self::Dish, Self::Help];
}

/// Which way a command moves along a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Previous,
    Next,
}

/// Each menu is a list of groups, which it shows with a line between them.
macro_rules! commands {
    ($($menu:ident { $([$($name:ident $label:literal [$($key:literal),*],)*])* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Command { $($($($name,)*)*)* }

        impl Command {
            pub const ALL: &[Self] = &[$($($(Self::$name,)*)*)*];

            pub fn label(self) -> &'static str {
                match self { $($($(Self::$name => $label,)*)*)* }
            }

            fn all_keys(self) -> &'static [&'static str] {
                match self { $($($(Self::$name => &[$($key),*],)*)*)* }
            }
        }

        impl Menu {
            pub fn groups(self) -> &'static [&'static [Command]] {
                match self { $(Self::$menu => &[$(&[$(Command::$name),*]),*],)* }
            }
        }
    };
}

impl Command {
    /// A single symbol is that character, however the keyboard makes it. `Ctrl` is Cmd on macOS.
    pub fn keys(self) -> Vec<&'static str> {
        self.all_keys().iter().copied().filter(|key| !(IS_WEB && KEPT_BY_BROWSERS.contains(key))).collect()
    }
}

commands! {
    File {
        [
            Open "Open…" ["Ctrl+O"],
            OpenClipboard "Open clipboard" ["Ctrl+Shift+O"],
            TypeColony "Type a colony…" [],
            Recover "Recover a replaced dish…" [],
        ]
        [
            NewTab "New tab" ["Ctrl+T"],
            CloseTab "Close tab" ["Ctrl+W"],
            NextTab "Next tab" ["Ctrl+PageDown", "Ctrl+Tab", "}"],
            PreviousTab "Previous tab" ["Ctrl+PageUp", "Ctrl+Shift+Tab", "{"],
        ]
        [
            Save "Save" ["Ctrl+S"],
            SaveAs "Save as…" ["Ctrl+Shift+S"],
        ]
        [
            CopyLink "Copy link" [],
            CopyEmbed "Copy embed code" [],
            CopyEmbedWithPlot "Copy embed code with the plot" [],
        ]
        [
            ExportImage "Export a picture or GIF…" [],
            ExportCsv "Export the plot as CSV…" [],
            ExportPlot "Export the plot as a picture…" [],
        ]
        [
            AddFolder "Add a folder to the library…" [],
            AddZip "Add a zip to the library…" [],
            NextFile "Open the library's next file" ["PageDown"],
            PreviousFile "Open the library's previous file" ["PageUp"],
        ]
        [
            Settings "Settings…" [],
            Quit "Quit" ["Ctrl+Q"],
        ]
    }
    Edit {
        [
            Undo "Undo" ["Ctrl+Z"],
            Redo "Redo" ["Ctrl+Shift+Z", "Ctrl+Y"],
        ]
        [
            Cut "Cut" ["Ctrl+X"],
            Copy "Copy" ["Ctrl+C"],
            CopyAsHistory "Copy as LifeHistory" [],
            Paste "Paste" ["Ctrl+V"],
            SelectAll "Select all" ["Ctrl+A"],
            PutDown "Put the stamp down, or deselect" ["Escape"],
        ]
        [
            RotateLeft "Rotate left" ["<"],
            RotateRight "Rotate right" [">"],
            FlipX "Flip left to right" ["X"],
            FlipY "Flip top to bottom" ["Y"],
            AdvancePart "Advance the selection or stamp" ["A", "Ctrl+Space"],
            RewindPart "Step the selection or stamp back" ["Shift+A"],
            FindPlacement "Find a placement" ["P"],
        ]
        [
            ClearInside "Clear inside" ["Delete"],
            ClearOutside "Clear outside" ["Shift+Delete"],
            FillAtRandom "Fill at random" [],
            SaveShape "Save as a shape…" [],
        ]
        [
            DrawTool "Draw" ["D"],
            EraseTool "Erase" ["E"],
            SelectTool "Select" ["S"],
            PanTool "Pan" ["H"],
            ActAtAim "Click where the arrows aim" ["."],
        ]
    }
    View {
        [
            ZoomIn "Zoom in" ["]"],
            ZoomOut "Zoom out" ["["],
            Fit "Fit" ["F"],
            Follow "Follow" ["T"],
            GoToPosition "Go to position…" [],
        ]
        [
            DishTheme "Petri dish" [],
            GridTheme "Grid" [],
            PlainTheme "Black and white" [],
            Dark "Dark" [],
            LargerInterface "Larger interface" [],
            SmallerInterface "Smaller interface" [],
            UsualInterface "Usual interface size" [],
            Presentation "Presentation" ["F11"],
        ]
        [
            ShowLibrary "Library" ["L"],
            ShowFindings "Fate and census" ["I"],
            ShowPlot "Plot" [],
            SearchLibrary "Search the library" ["/"],
            Preview "Outcome preview" ["O"],
            Envelope "Envelope" ["V"],
            WhyLens "Why lens" ["W"],
        ]
        [
            PinRun "Pin this run on the plot" [],
            LogPopulation "Stretch small counts (logarithmic population)" [],
            LogTime "Stretch early generations (logarithmic time)" [],
        ]
    }
    Dish {
        [
            GoOrStop "Go or stop" ["Enter"],
            Step "Step" ["Space"],
            StepBack "Step back" ["B", "Backspace"],
            BackToStart "Back to the start" ["R"],
            GoToGeneration "Go to generation…" ["G"],
            MakeGenerationZero "Make this generation 0" [],
        ]
        [
            Faster "Faster" ["+", "="],
            Slower "Slower" ["-"],
        ]
        [
            Random "Random" ["N"],
            Clear "Clear" [],
            Autoregenerate "Autoregenerate" [],
        ]
        [
            SwitchGrid "Switch between dish and plane" [],
            ChooseGrid "Size and edges…" [],
            ChooseRule "Rule…" [],
            EditNotes "Name and notes…" [],
        ]
        [
            Experiment "Experiment…" [],
            SearchSoups "Search for colonies that last…" [],
        ]
    }
    Help {
        [
            Palette "Find a command…" ["Ctrl+P"],
            Help "Keys and basics" ["?", "F1"],
        ]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_commands_share_a_label_or_a_key() {
        let mut seen = HashSet::new();
        for name in Command::ALL.iter().flat_map(|command| command.keys().into_iter().chain([command.label()])) {
            assert!(seen.insert(name), "{name}");
        }
    }
}
