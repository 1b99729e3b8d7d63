//! A body's chunks, one after another, with no more than one record in memory.

use std::io::{self, BufRead, BufReader, Read};

use diagnostic::Result;

use super::{
    Item, damaged, gamma,
    record::{Decoder, Field},
    unreadable,
};

/// Far above the largest that the game writes, which is a station with all of its cargo.
const LARGEST_RECORD: usize = 32 << 20;

/// The indexes of the game's largest pool.
const MOST_RECORDS: usize = 1 << 24;

pub(crate) struct Chunks<R>(BufReader<R>);

/// A chunk that has yet to be read or skipped.
pub(crate) struct Chunk<'a, R> {
    pub(crate) name: [u8; 4],
    kind: u8,
    body: &'a mut Chunks<R>,
}

impl<R: Read> Chunks<R> {
    pub(crate) fn new(body: R) -> Self {
        Self(BufReader::with_capacity(1 << 16, body))
    }

    pub(crate) fn next(&mut self) -> Result<Option<Chunk<'_, R>>> {
        match self.bytes()? {
            // A compression's checksum comes at its very end.
            [0, 0, 0, 0] => io::copy(&mut self.0, &mut io::sink()).map(|_| None).map_err(unreadable),
            name => Ok(Some(Chunk { name, kind: self.bytes::<1>()?[0], body: self })),
        }
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map(|()| bytes).map_err(unreadable)
    }

    /// The size of the next record or header, or `None` at the end of the chunk.
    fn size(&mut self) -> Result<Option<usize>> {
        Ok(gamma(|| Ok(self.bytes::<1>()?[0]))?.checked_sub(1))
    }

    /// Hands over so many bytes, as they come.
    fn stream(&mut self, mut left: usize, mut take: impl FnMut(&[u8])) -> Result<()> {
        while left > 0 {
            let ready = self.0.fill_buf().map_err(unreadable)?;
            let count = ready.len().min(left);
            if count == 0 {
                return Err(unreadable(io::ErrorKind::UnexpectedEof.into()));
            }
            take(&ready[..count]);
            self.0.consume(count);
            left -= count;
        }
        Ok(())
    }

    fn record(&mut self, size: usize, into: &mut Vec<u8>) -> Result<()> {
        if size > LARGEST_RECORD {
            return Err(damaged("a record is larger than any that the game writes"));
        }
        into.clear();
        self.stream(size, |bytes| into.extend_from_slice(bytes))
    }
}

impl<R: Read> Chunk<'_, R> {
    fn fault(&self, why: &str) -> diagnostic::Diagnostic {
        damaged(format!("its chunk {} {why}", self.name.escape_ascii()))
    }

    fn raw_length(&mut self) -> Result<usize> {
        let [high, middle, low] = self.body.bytes()?;
        Ok(u32::from_be_bytes([self.kind >> 4, high, middle, low]) as usize)
    }

    pub(crate) fn skip(mut self) -> Result<()> {
        match self.kind & 15 {
            0 => self.raw_length().and_then(|length| self.body.stream(length, |_| ())),
            1..=4 => {
                while let Some(size) = self.body.size()? {
                    self.body.stream(size, |_| ())?;
                }
                Ok(())
            }
            _ => Err(self.fault("is of no known kind")),
        }
    }

    /// Streams a layer of the map, which must have this length. `take` is told where each piece starts.
    pub(crate) fn layer(mut self, length: usize, mut take: impl FnMut(usize, &[u8])) -> Result<()> {
        if self.kind & 15 != 0 || self.raw_length()? != length {
            return Err(self.fault("does not fit the map"));
        }
        let mut start = 0;
        self.body.stream(length, |piece| {
            take(start, piece);
            start += piece.len();
        })
    }

    /// Tells `read` of each record in use, and its index. The game has room for `most` of them.
    pub(crate) fn records(self, most: usize, mut read: impl FnMut(usize, Item)) -> Result<()> {
        let (mut bytes, is_sparse) = (Vec::new(), self.kind == 4);
        let header = if matches!(self.kind, 3 | 4) { self.body.size()? } else { None };
        self.body.record(header.ok_or_else(|| self.fault("is no table"))?, &mut bytes)?;
        let mut decoder = Decoder::new(Field::list(&mut &bytes[..], 0)?);
        let mut next = 0;
        while let Some(size) = self.body.size()? {
            self.body.record(size, &mut bytes)?;
            let mut rest = &bytes[..];
            let index = if is_sparse { super::record::count(&mut rest)? } else { next };
            if index < next || index >= most.min(MOST_RECORDS) {
                return Err(self.fault("has a record that the game has no room for"));
            }
            next = index + 1;
            if !rest.is_empty() {
                read(index, decoder.decode(rest)?);
            }
            if let Some(field) = decoder.unread() {
                return Err(self.fault(&format!("has no usable `{field}`")));
            }
        }
        Ok(())
    }
}
