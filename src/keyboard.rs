//! The keys that are typed, as the bytes that a Unix terminal sends.
//!
//! atc's keys are bytes, and crossterm's events spin at the end of their input, so on Unix they are read as they come.
//! A Windows console sends no bytes for arrows and takes Ctrl-Z as the end, so there the events are turned into bytes.

use std::{
    io::{self, Read},
    sync::{
        Mutex, MutexGuard, OnceLock, PoisonError,
        mpsc::{self, Receiver},
    },
};

use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

/// What is typed from now on. A read cannot be called off, so one thread serves every screen that the program opens.
pub(crate) fn listen() -> io::Result<MutexGuard<'static, Receiver<Vec<u8>>>> {
    static CHUNKS: OnceLock<Mutex<Receiver<Vec<u8>>>> = OnceLock::new();
    let (sender, chunks) = mpsc::sync_channel(16);
    if CHUNKS.get().is_none() {
        std::thread::Builder::new()
            .spawn(move || while read().is_some_and(|chunk| sender.send(chunk).is_ok()) {})?;
    }
    Ok(CHUNKS.get_or_init(|| chunks.into()).lock().unwrap_or_else(PoisonError::into_inner))
}

/// Waits for more, and gives `None` at the end of the input.
fn read() -> Option<Vec<u8>> {
    if cfg!(windows) {
        return Some(event::read().ok()?.as_key_press_event().map_or(Vec::new(), bytes));
    }
    let mut chunk = [0; 1024];
    io::stdin().read(&mut chunk).ok().filter(|&read| read > 0).map(|read| chunk[..read].to_vec())
}

fn bytes(key: KeyEvent) -> Vec<u8> {
    match key.code {
        // AltGr comes as Ctrl with Alt, and types a character of its own.
        KeyCode::Char(letter) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            vec![letter as u8 & 0x1f]
        }
        KeyCode::Char(character) => character.to_string().into(),
        KeyCode::Enter => "\r".into(),
        KeyCode::Tab => "\t".into(),
        KeyCode::Backspace => "\x08".into(),
        KeyCode::Esc => "\x1b".into(),
        KeyCode::Up => "\x1b[A".into(),
        KeyCode::Down => "\x1b[B".into(),
        KeyCode::Right => "\x1b[C".into(),
        KeyCode::Left => "\x1b[D".into(),
        KeyCode::Home => "\x1b[H".into(),
        KeyCode::End => "\x1b[F".into(),
        _ => Vec::new(),
    }
}

#[test]
fn a_windows_key_is_what_a_unix_terminal_sends() {
    let typed = |code, modifiers| bytes(KeyEvent::new(code, modifiers));
    assert_eq!(typed(KeyCode::Char('c'), KeyModifiers::CONTROL), [3]);
    assert_eq!(typed(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT), b"@");
    assert_eq!(typed(KeyCode::Left, KeyModifiers::NONE), b"\x1b[D");
}
