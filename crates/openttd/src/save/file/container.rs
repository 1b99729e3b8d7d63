//! The first eight bytes, and the five compressions.

use std::{
    io::{self, BufReader, Read},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result};

/// The version that OpenTTD 15 writes.
pub(crate) const NEWEST: u16 = 362;

/// The most that a body may unpack to.
const LIMIT: u64 = 2 << 30;

/// A little over what the strongest setting of xz needs.
const XZ_MEMORY_KIB: u32 = 80 << 10;

const LZO_BLOCK: usize = 8192;

/// The bit of the version that JGR's Patch Pack sets.
pub(crate) const PATCHED: u16 = 0x8000;

pub(crate) fn patch_pack(which: &str) -> Diagnostic {
    Diagnostic::new(format!("this is a save of {which}"))
        .code(Code::WrongFile)
        .hint("saves of OpenTTD 12 to 15 can be read, and those of recent releases of JGR's Patch Pack")
}

/// Gives the save's version and its body.
pub(crate) fn open<'a>(mut file: impl Read + 'a, cancel: &'a AtomicBool) -> Result<(u16, impl Read + 'a)> {
    let mut head = Vec::new();
    let read = file.by_ref().take(8).read_to_end(&mut head);
    read.map_err(|error| {
        Diagnostic::new(format!("the file cannot be read: {error}"))
            .code(Code::CannotRead)
            .hint("name a .sav file")
    })?;
    let body: Box<dyn Read> = match head.split_first_chunk() {
        Some((b"OTTS", [_, _, _, _])) => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(BufReader::new(file)).map_err(super::damaged)?)
        }
        Some((b"OTTX", [_, _, _, _])) => {
            Box::new(lzma_rust2::XzReader::new_mem_limit(BufReader::new(file), false, XZ_MEMORY_KIB))
        }
        Some((b"OTTZ", [_, _, _, _])) => Box::new(flate2::read::ZlibDecoder::new(file)),
        Some((b"OTTN", [_, _, _, _])) => Box::new(file),
        Some((b"OTTD", [_, _, _, _])) => Box::new(Lzo { file: BufReader::new(file), block: <_>::default() }),
        _ => {
            let hint =
                "OpenTTD can load a Transport Tycoon save (.sv1, .sv2, .ss1) and save it again as .sav";
            return Err(Diagnostic::new("this is not an OpenTTD save").code(Code::WrongFile).hint(hint));
        }
    };
    match u16::from_be_bytes([head[4], head[5]]) {
        220..=286 => Err(patch_pack("an older patch pack, which OpenTTD refuses too")),
        version @ ..295 => {
            Err(Diagnostic::new(format!("this save (version {version}) is older than OpenTTD 12"))
                .code(Code::WrongFile)
                .hint("load it in a current version, and save it again"))
        }
        version => Ok((version, Limited { body, read: 0, cancel })),
    }
}

/// A body that ends at the limit, or when it is asked to.
struct Limited<'a, R> {
    body: R,
    read: u64,
    cancel: &'a AtomicBool,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if self.cancel.load(Relaxed) {
            return Err(io::Error::other(super::stopped()));
        }
        let count = self.body.read(into)?;
        self.read += count as u64;
        if self.read > LIMIT {
            let error =
                Diagnostic::new(format!("this save unpacks to more than the limit of {} GiB", LIMIT >> 30));
            return Err(io::Error::other(
                error.code(Code::Limit).hint("the largest map makes a tenth of that"),
            ));
        }
        Ok(count)
    }
}

/// The game's own framing of LZO: a checksum, a length and a block, to the end of the file.
struct Lzo<R> {
    file: BufReader<R>,
    block: io::Cursor<Vec<u8>>,
}

impl<R: Read> Lzo<R> {
    fn unpack_next(&mut self) -> io::Result<()> {
        let mut head = [[0; 4]; 2];
        self.file.read_exact(head.as_flattened_mut())?;
        let mut room = [0; 2 * LZO_BLOCK];
        let packed = room.get_mut(..u32::from_be_bytes(head[1]) as usize);
        let packed = packed.ok_or_else(|| io::Error::other("a block is too long"))?;
        self.file.read_exact(packed)?;
        // QUIRK: the game starts Adler-32 from 0, not from 1.
        let mut sum = adler2::Adler32::from_checksum(0);
        sum.write_slice(&head[1]);
        sum.write_slice(packed);
        if sum.checksum() != u32::from_be_bytes(head[0]) {
            return Err(io::Error::other("a block fails its checksum"));
        }
        let mut block = vec![0; LZO_BLOCK];
        let length = lzokay::decompress::decompress(packed, &mut block).map_err(io::Error::other)?;
        block.truncate(length);
        self.block = io::Cursor::new(block);
        Ok(())
    }
}

impl<R: Read> Read for Lzo<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        use io::BufRead;
        while self.block.fill_buf()?.is_empty() && !self.file.fill_buf()?.is_empty() {
            self.unpack_next()?;
        }
        self.block.read(into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_refused_as_it_passes_the_limit() {
        let mut endless = Limited { body: io::repeat(0), read: LIMIT - 10, cancel: &AtomicBool::new(false) };

        assert!(endless.read_exact(&mut [0; 10]).is_ok());
        let refusal = super::super::unreadable(endless.read_exact(&mut [0]).unwrap_err());
        assert_eq!(refusal.message, "this save unpacks to more than the limit of 2 GiB");
    }
}
