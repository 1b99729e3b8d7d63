//! The command language, a key at a time.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    Action, Command, Course, GateKind, Heading, Letter, Mark, Place, Refusal, Steer, command::Blame,
};

/// Where the letters lie on a keyboard. The directions are always the keys around `s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "KeyboardLayout")]
pub enum Layout {
    /// English, and the original's.
    #[default]
    Qwerty,
    /// German.
    Qwertz,
    /// French.
    Azerty,
}

impl Layout {
    /// The key for each heading, from north.
    pub fn directions(self) -> [u8; 8] {
        match self {
            Self::Qwerty => Heading::KEYS,
            Self::Qwertz => *b"wedcxyaq",
            Self::Azerty => *b"zedcxwqa",
        }
    }
}

/// Which keys mean what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keyboard {
    /// Where the directions are.
    pub layout: Layout,
    /// Only the original's keys: a hint must be erased, and there is no `cl`, `cr`, `t-` or `t+`.
    pub is_classic: bool,
}

/// A key that bears on a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Any other.
    Byte(u8),
    /// Carries a command out, or on an empty line runs an update.
    Enter,
    /// Removes the last piece.
    Erase,
    /// Removes them all.
    Kill,
}

impl From<u8> for Key {
    /// With the usual erase and kill characters.
    fn from(byte: u8) -> Self {
        match byte {
            b'\n' | b'\r' => Self::Enter,
            127 => Self::Erase,
            21 => Self::Kill,
            _ => Self::Byte(byte),
        }
    }
}

/// What may be typed next, with what the keys so far have said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Start,
    Verb,
    Turn,
    /// After `l` or `r`, which is -1 or 1.
    Amount(i8),
    Place,
    PlaceNumber(Place),
    Circle,
    Delayable(Steer),
    DelayKind(Steer),
    DelayNumber(Steer),
    Altitude,
    Change(i8),
    Complete(Action),
    Hint,
}

impl State {
    /// The turn that is complete so far.
    fn steer(self) -> Option<Steer> {
        match self {
            Self::Amount(side) => Some(Steer::By(side)),
            Self::Circle => Some(Steer::Course(Course::Circle)),
            Self::Delayable(steer) => Some(steer),
            _ => None,
        }
    }

    fn action(self) -> Option<Action> {
        if let Self::Complete(action) = self {
            Some(action)
        } else {
            Some(Action::Steer(self.steer()?, None))
        }
    }

    /// The piece of text that a key adds, and the state that it leads to.
    fn after(self, key: u8, Keyboard { layout, is_classic }: Keyboard) -> Option<(String, Self)> {
        let direction = layout.directions().iter().position(|&way| way == key).map(|steps| steps as i8);
        let degrees = 45 * i16::from(direction.unwrap_or(0));
        let digit = key.wrapping_sub(b'0');
        let (piece, next) = match (self, key) {
            (Self::Start, b'a'..=b'z' | b'A'..=b'Z') => (&*format!("{}:", char::from(key)), Self::Verb),
            (Self::Verb, b't') => (" turn", Self::Turn),
            (Self::Verb, b'a') => (" altitude:", Self::Altitude),
            (Self::Verb, b'c') => (" circle", Self::Circle),
            (Self::Verb, b'm') => (" mark", Self::Complete(Action::Mark(Mark::Marked))),
            (Self::Verb, b'u') => (" unmark", Self::Complete(Action::Mark(Mark::Unmarked))),
            (Self::Verb, b'i') => (" ignore", Self::Complete(Action::Mark(Mark::Ignored))),

            (Self::Turn, b'-' | b'+') | (Self::Circle, b'l' | b'r') if is_classic => return None,
            (Self::Circle, b'l') => (" left", Self::Delayable(Steer::Course(Course::CircleLeft))),
            (Self::Circle, b'r') => (" right", Self::Delayable(Steer::Course(Course::Circle))),
            (Self::Turn, b'l' | b'-') => (" left", Self::Amount(-1)),
            (Self::Turn, b'r' | b'+') => (" right", Self::Amount(1)),
            (Self::Turn, b'L') => (" left 90", Self::Delayable(Steer::By(-2))),
            (Self::Turn, b'R') => (" right 90", Self::Delayable(Steer::By(2))),
            (Self::Turn, b't') => (" towards", Self::Place),
            (Self::Turn, _) => {
                let course = Course::Heading(Heading::new(direction?.into()));
                (&*format!(" to {degrees}"), Self::Delayable(Steer::Course(course)))
            }
            // QUIRK: this comes first, so `a` cannot be an amount.
            (_, b'a' | b'@') if let Some(steer) = self.steer() => (" at", Self::DelayKind(steer)),
            (Self::Amount(side), _) => {
                (&*format!(" {degrees}"), Self::Delayable(Steer::By(side * direction?)))
            }

            (Self::Place, b'b' | b'*') => (" beacon #", Self::PlaceNumber(Place::Beacon)),
            (Self::Place, b'e') => (" exit #", Self::PlaceNumber(Place::Gate(GateKind::Exit))),
            (Self::Place, b'a') => (" airport #", Self::PlaceNumber(Place::Gate(GateKind::Airport))),
            (Self::PlaceNumber(place), b'0'..=b'9') => {
                (&*digit.to_string(), Self::Delayable(Steer::Towards(place, digit)))
            }
            (Self::DelayKind(steer), b'b' | b'*') => (" beacon #", Self::DelayNumber(steer)),
            (Self::DelayNumber(steer), b'0'..=b'9') => {
                (&*digit.to_string(), Self::Complete(Action::Steer(steer, Some(digit))))
            }

            (Self::Altitude, b'0'..=b'9') => {
                (&*format!(" {digit}000 feet"), Self::Complete(Action::Altitude(digit)))
            }
            (Self::Altitude, b'+' | b'c') => (" climb", Self::Change(1)),
            (Self::Altitude, b'-' | b'd') => (" descend", Self::Change(-1)),
            (Self::Change(way), b'0'..=b'9') => {
                (&*format!(" {digit}000 ft"), Self::Complete(Action::Climb(way * digit as i8)))
            }
            _ => return None,
        };
        Some((piece.to_owned(), next))
    }

    fn hint(self, is_classic: bool) -> &'static str {
        match self {
            Self::Start => " [a-z]<ret>",
            Self::Verb => " tacmui",
            Self::Turn if is_classic => " lrLRt<dir>",
            Self::Turn => " lr-+LRt<dir>",
            Self::Amount(_) => " @a<dir><ret>",
            Self::Place => " b*ea",
            Self::Circle if !is_classic => " lr@a<ret>",
            Self::Circle | Self::Delayable(_) => " @a<ret>",
            Self::DelayKind(_) => " b*",
            Self::Altitude => " +-cd[0-9]",
            Self::PlaceNumber(_) | Self::DelayNumber(_) | Self::Change(_) => " [0-9]",
            Self::Complete(_) | Self::Hint => " <ret>",
        }
    }
}

/// What a key came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Echoed,
    Bell,
    Update,
    Command(Command),
}

/// The input area: the command being typed, or the last one with its refusal.
#[derive(Clone, Debug, Default)]
pub struct Prompt {
    keyboard: Keyboard,
    pieces: Vec<(String, State)>,
    /// Whether the pieces are those of a command that has been entered.
    is_entered: bool,
    refusal: Option<Refusal>,
}

impl Prompt {
    pub(crate) fn new(keyboard: Keyboard) -> Self {
        Self { keyboard, ..Self::default() }
    }

    fn typed(&self) -> &[(String, State)] {
        if self.is_entered { &[] } else { &self.pieces }
    }

    pub(crate) fn press(&mut self, key: Key) -> Typed {
        let mut typed = self.typed().iter().rev().map(|&(_, state)| state).peekable();
        let has_hint = typed.next_if_eq(&State::Hint).is_some();
        let state = typed.next().unwrap_or(State::Start);
        let piece = match key {
            Key::Erase if self.typed().is_empty() => return Typed::Bell,
            Key::Erase | Key::Kill => {
                if !self.is_entered {
                    self.pieces.truncate(if key == Key::Erase { self.pieces.len() - 1 } else { 0 });
                }
                return Typed::Echoed;
            }
            _ if has_hint && self.keyboard.is_classic => return Typed::Bell,
            Key::Byte(b'?') => Some((state.hint(self.keyboard.is_classic).to_owned(), State::Hint)),
            Key::Byte(byte) if let Some(piece) = state.after(byte, self.keyboard) => Some(piece),
            Key::Enter if state == State::Start || state.action().is_some() => None,
            Key::Byte(_) | Key::Enter => return Typed::Bell,
        };

        let kept = self.typed().len() - usize::from(has_hint);
        self.pieces.truncate(kept);
        (self.is_entered, self.refusal) = (piece.is_none(), None);
        self.pieces.extend(piece);
        let letter = self.pieces.first().and_then(|(piece, _)| Letter::new(piece.as_bytes()[0]));
        match letter.zip(state.action()) {
            _ if !self.is_entered => Typed::Echoed,
            Some((letter, action)) => Typed::Command(Command { letter, action }),
            None => Typed::Update,
        }
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(refusal);
    }

    pub(crate) fn forget_refusal(&mut self) {
        self.refusal = None;
    }

    /// The first row: the pieces so far.
    pub fn echo(&self) -> String {
        self.pieces.iter().map(|(piece, _)| piece.as_str()).collect()
    }

    /// The plane that a command is being typed for.
    pub fn addressee(&self) -> Option<Letter> {
        Letter::new(self.typed().first()?.0.as_bytes()[0])
    }

    /// Why the last command was refused, and the columns of the echo that are to blame.
    pub fn refusal(&self) -> Option<(&'static str, Range<usize>)> {
        let Refusal { message, blame } = self.refusal?;
        let blamed = match blame {
            Blame::Letter => 0,
            Blame::Verb => 1,
            // The letter, "turn", "towards" and the kind of place come before its number.
            Blame::Place => 4,
            Blame::Last => self.pieces.len() - 1,
        };
        let start = self.pieces[..blamed].iter().map(|(piece, _)| piece.len()).sum();
        Some((message, start..start + self.pieces[blamed].0.len()))
    }
}
