//! What each key and gamepad button does.

use std::collections::BTreeMap;
use std::path::Path;

use lockstep_media::movie::Pad;

use crate::overlay::Layer;

const MOST_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Button(Pad),
    Pause,
    Forward,
    Back,
    Rewind,
    Hurry,
    TakeOver,
    Snapshot,
    Restore,
    Screenshot,
    Toggle(Layer),
    Help,
    Games,
    Levels,
    Close,
    Measure,
    CopyWiki,
    SavePng,
    SaveGif,
    /// Only a menu has these two.
    OpenGame(usize),
    OpenLevel(usize),
}

/// An action's name in a file of keys, what the help says of it, and its usual keys.
#[rustfmt::skip]
const ACTIONS: [(&str, &str, Action, &[&str]); 32] = [
    ("up", "Pad: Up", Action::Button(Pad::UP), &["Up", "PadUp"]),
    ("down", "Pad: Down", Action::Button(Pad::DOWN), &["Down", "PadDown"]),
    ("left", "Pad: Left", Action::Button(Pad::LEFT), &["Left", "PadLeft"]),
    ("right", "Pad: Right", Action::Button(Pad::RIGHT), &["Right", "PadRight"]),
    ("a", "Pad: A", Action::Button(Pad::A), &["Z", "PadWest"]),
    ("b", "Pad: B", Action::Button(Pad::B), &["X", "PadSouth"]),
    ("c", "Pad: C", Action::Button(Pad::C), &["C", "PadEast"]),
    ("start", "Pad: Start", Action::Button(Pad::START), &["Enter", "PadStart"]),
    ("pause", "Pause, or play", Action::Pause, &["Space"]),
    ("forward", "A tick forward", Action::Forward, &["Period"]),
    ("back", "A tick back", Action::Back, &["Comma"]),
    ("rewind", "Rewind (hold)", Action::Rewind, &["Backspace"]),
    ("fast_forward", "Fast-forward (hold)", Action::Hurry, &["Tab"]),
    ("take_over", "Take over a movie", Action::TakeOver, &["T"]),
    ("snapshot", "Take a snapshot", Action::Snapshot, &["F5"]),
    ("restore", "Go to the snapshot", Action::Restore, &["F8"]),
    ("screenshot", "Save a screenshot", Action::Screenshot, &["F12"]),
    ("help", "This help", Action::Help, &["F1", "H"]),
    ("games", "Pick a game", Action::Games, &["O"]),
    ("levels", "Pick a level", Action::Levels, &["L"]),
    ("close", "Close, or deselect", Action::Close, &["Escape"]),
    ("measure", "Measure the object", Action::Measure, &["M"]),
    ("copy", "Copy as wiki text", Action::CopyWiki, &["W"]),
    ("png", "Save it as a PNG", Action::SavePng, &["P"]),
    ("gif", "Save it as a GIF", Action::SaveGif, &["G"]),
    ("terrain", "Terrain", Action::Toggle(Layer::Terrain), &["1"]),
    ("solids", "Solid boxes", Action::Toggle(Layer::Solids), &["2"]),
    ("hitboxes", "Hitboxes", Action::Toggle(Layer::Hitboxes), &["3"]),
    ("sensors", "Sensors", Action::Toggle(Layer::Sensors), &["4"]),
    ("borrowed", "Borrowed objects", Action::Toggle(Layer::Borrowed), &["5"]),
    ("ghost", "Model's ghost", Action::Toggle(Layer::Ghost), &["6"]),
    ("slots", "Slot numbers", Action::Toggle(Layer::Slots), &["7"]),
];

/// Besides letters, digits, `F1` to `F12` and `Numpad0` to `Numpad9`.
const NAMED_KEYS: &str = "Up Down Left Right Enter Space Tab Backspace Escape Comma Period Slash Semicolon Quote \
    Minus Equal BracketLeft BracketRight Backslash Backquote ShiftLeft ShiftRight ControlLeft ControlRight AltLeft \
    AltRight Insert Delete Home End PageUp PageDown PadUp PadDown PadLeft PadRight PadNorth PadSouth PadEast PadWest \
    PadStart PadSelect PadLeftTrigger PadRightTrigger PadLeftTrigger2 PadRightTrigger2";

/// The keys of each of `ACTIONS`.
pub struct Keys(Vec<Vec<String>>);

impl Default for Keys {
    fn default() -> Self {
        Self(
            ACTIONS
                .iter()
                .map(|(.., keys)| keys.iter().map(|&key| key.into()).collect())
                .collect(),
        )
    }
}

/// A key's name as events spell it.
fn known_key(name: &str) -> Option<String> {
    let named = NAMED_KEYS.split(' ').map(String::from);
    let mut all = named
        .chain(('A'..='Z').chain('0'..='9').map(String::from))
        .chain((1..=12).map(|number| format!("F{number}")))
        .chain((0..=9).map(|number| format!("Numpad{number}")));
    all.find(|key| key.eq_ignore_ascii_case(name))
}

impl Keys {
    /// The usual keys, changed as a TOML file says.
    pub fn open(path: &Path) -> Result<Self, String> {
        let text = lockstep_media::text::read(path, MOST_BYTES, "a file of keys");
        Self::parse(&text.map_err(|error| error.to_string())?)
            .map_err(|cause| format!("{}: {cause}", path.display()))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let file: BTreeMap<String, toml::Value> =
            toml::from_str(text).map_err(|error| error.message().to_owned())?;
        let mut keys = Self::default();
        for (name, value) in file {
            let place = ACTIONS
                .iter()
                .position(|action| action.0.eq_ignore_ascii_case(&name.replace('-', "_")))
                .ok_or_else(|| {
                    format!(
                        "{name} is no action. They are: {}",
                        ACTIONS.map(|action| action.0).join(" ")
                    )
                })?;
            let list = value
                .as_array()
                .map_or(std::slice::from_ref(&value), Vec::as_slice);
            let key = |it: &toml::Value| {
                it.as_str().and_then(known_key).ok_or_else(|| {
                    format!("{name}: {it} is no key. Give a letter, a digit, F1 to F12, Numpad0 to Numpad9, or one of: {NAMED_KEYS}")
                })
            };
            let chosen = list.iter().map(key).collect::<Result<Vec<_>, _>>()?;
            keys.0
                .iter_mut()
                .for_each(|others| others.retain(|key| !chosen.contains(key)));
            keys.0[place] = chosen;
        }
        Ok(keys)
    }

    pub(super) fn action(&self, key: &str) -> Option<Action> {
        let place = self
            .0
            .iter()
            .position(|keys| keys.iter().any(|own| own == key))?;
        Some(ACTIONS[place].2)
    }

    pub(super) fn key_for(&self, action: Action) -> &str {
        let place = ACTIONS.iter().position(|it| it.2 == action);
        place
            .and_then(|place| self.0[place].first())
            .map_or("-", String::as_str)
    }

    /// What each action does, and its keys.
    pub(super) fn help(&self) -> impl Iterator<Item = (&'static str, String)> {
        ACTIONS
            .iter()
            .zip(&self.0)
            .map(|(action, keys)| (action.1, keys.join(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_moves_a_key_and_keeps_the_rest() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let from_notepad = "\u{FEFF}a = 'space'\r\nPause = ['F2', 'PadSelect']".encode_utf16();
        let bytes: Vec<u8> = from_notepad.flat_map(u16::to_le_bytes).collect();
        std::fs::write(&file, bytes).unwrap();
        let keys = Keys::open(file.path()).unwrap();
        assert_eq!(keys.action("Space"), Some(Action::Button(Pad::A)));
        assert_eq!(keys.action("PadSelect"), Some(Action::Pause));
        assert_eq!(keys.action("Z"), None);
        assert_eq!(keys.action("X"), Some(Action::Button(Pad::B)));
    }

    #[test]
    fn unknown_names_are_refused() {
        assert!(Keys::parse("fly = 'A'").is_err_and(|it| it.contains("fly is no action")));
        assert!(Keys::parse("a = 'Hyper'").is_err_and(|it| it.contains("is no key")));
    }
}
