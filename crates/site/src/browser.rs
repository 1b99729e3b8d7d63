//! The functions that page/worker.js lends to the program.

#![expect(unsafe_code, reason = "WebAssembly's imports are foreign functions")]

use std::time::Duration;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// The length of the next message in the inbox, or -1 if there is none.
    safe fn next_length() -> i32;
    /// Copies that message into memory.
    unsafe fn take(into: *mut u8);
    /// It only reads the bytes.
    safe fn post(kind: Message, bytes: *const u8, length: usize);

    /// Returns when every worker has posted its blocks, and they are in the inbox.
    pub(crate) safe fn wait_for_crew();
    pub(crate) safe fn seat() -> usize;
    pub(crate) safe fn seats() -> usize;
    pub(crate) safe fn is_turn_over() -> bool;

    /// Milliseconds, on a clock that all of a crew read alike.
    safe fn now() -> f64;
    /// The same for all of a crew.
    pub(crate) safe fn random() -> u32;
    pub(crate) safe fn memory_bytes() -> u32;
    pub(crate) safe fn progress(share: f64);
}

/// What the program can post. worker.js has the same list.
#[repr(u32)]
pub(crate) enum Message {
    Answer,
    Error,
    Panic,
    Blocks,
}

pub(crate) fn send(kind: Message, bytes: &[u8]) {
    post(kind, bytes.as_ptr(), bytes.len());
}

pub(crate) fn receive() -> Option<Vec<u8>> {
    let mut message = vec![0; usize::try_from(next_length()).ok()?];
    // SAFETY: the worker writes as many bytes as it has just named.
    unsafe { take(message.as_mut_ptr()) };
    Some(message)
}

pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}
