//! Unpacks a save on one thread while another reads it, since each takes about half of the time.

use std::{
    io::{self, BufRead, Cursor, Read},
    sync::mpsc::{Receiver, sync_channel},
    thread,
};

const PIECE_BYTES: u64 = 64 << 10;

/// How far the unpacking may be ahead.
const PIECES: usize = 16;

struct Pieces {
    coming: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
}

impl Read for Pieces {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.current.fill_buf()?.is_empty()
            && let Ok(piece) = self.coming.recv()
        {
            self.current = Cursor::new(piece?);
        }
        self.current.read(into)
    }
}

/// Gives `read` the same bytes and errors as `body` would.
pub(crate) fn read_ahead<T: Send>(mut body: impl Read, read: &(impl Fn(&mut dyn Read) -> T + Sync)) -> T {
    let (pieces, coming) = sync_channel(PIECES);
    thread::scope(|scope| {
        let reading = move || read(&mut Pieces { coming, current: Cursor::default() });
        let Ok(reader) = thread::Builder::new().spawn_scoped(scope, reading) else { return read(&mut body) };
        loop {
            let mut piece = Vec::with_capacity(PIECE_BYTES as usize);
            let result = body.by_ref().take(PIECE_BYTES).read_to_end(&mut piece);
            let is_wanted = !piece.is_empty() && pieces.send(Ok(piece)).is_ok();
            if let Err(error) = result {
                let _ = pieces.send(Err(error));
                break;
            } else if !is_wanted {
                break;
            }
        }
        drop(pieces);
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[test]
fn the_bytes_before_an_error_are_read_first() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let (count, error) = read_ahead(io::repeat(7).take(100_000).chain(Broken), &|body| {
        let mut bytes = Vec::new();
        let error = body.read_to_end(&mut bytes).unwrap_err();
        (bytes.len(), error.to_string())
    });
    assert_eq!((count, error.as_str()), (100_000, "broken"));
}
