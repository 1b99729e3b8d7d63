//! A table's header, and its records' fields by name.

use std::cell::Cell;

use diagnostic::Result;

use super::{damaged, gamma};

const TEXT: u8 = 10;
const STRUCT: u8 = 11;

/// The bytes of a value, by its type.
const WIDTHS: [usize; 11] = [0, 1, 1, 2, 2, 4, 4, 8, 8, 2, 1];

/// More than the game lets a player type.
const LONGEST_TEXT: usize = 256;

/// More than the settings, which are the most. Each search by name goes through them.
const MOST_FIELDS: usize = 2000;

pub(super) struct Field {
    name: Box<[u8]>,
    kind: u8,
    is_list: bool,
    inner: Vec<Field>,
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| damaged("a record is shorter than its fields"))
}

pub(super) fn count(bytes: &mut &[u8]) -> Result<usize> {
    gamma(|| Ok(take(bytes, 1)?[0]))
}

impl Field {
    /// Reads a list of fields, and then the lists of those that are structs.
    pub(super) fn list(bytes: &mut &[u8], depth: usize) -> Result<Vec<Self>> {
        let mut fields = Vec::new();
        while let &[code @ 1..=255] = take(bytes, 1)? {
            if !(1..=STRUCT).contains(&(code & 15)) || depth > 8 || fields.len() == MOST_FIELDS {
                return Err(damaged("a table's header makes no sense"));
            }
            let name = count(bytes).and_then(|length| take(bytes, length))?.into();
            fields.push(Self { name, kind: code & 15, is_list: code & 16 != 0, inner: Vec::new() });
        }
        for field in fields.iter_mut().filter(|field| field.kind == STRUCT) {
            field.inner = Self::list(bytes, depth + 1)?;
        }
        Ok(fields)
    }
}

/// Where a field's values start, and how many there are. A struct's start among the slots, and others among the bytes.
#[derive(Clone, Copy, Default)]
struct Slot {
    start: u32,
    count: u32,
}

pub(super) struct Decoder {
    fields: Vec<Field>,
    slots: Vec<Slot>,
    unread: Cell<Option<&'static str>>,
}

impl Decoder {
    pub(super) fn new(fields: Vec<Field>) -> Self {
        Self { fields, slots: Vec::new(), unread: Cell::new(None) }
    }

    pub(super) fn decode<'a>(&'a mut self, bytes: &'a [u8]) -> Result<Item<'a>> {
        self.slots.clear();
        locate(&self.fields, 1, &mut &bytes[..], bytes.len(), &mut self.slots)?;
        Ok(Item { fields: &self.fields, first: 0, decoder: self, bytes })
    }

    /// A field that was asked for, and was missing or out of range.
    pub(super) fn unread(&self) -> Option<&'static str> {
        self.unread.get()
    }
}

/// Finds the fields of so many items, at the start of `rest`.
fn locate(
    fields: &[Field],
    items: usize,
    rest: &mut &[u8],
    size: usize,
    slots: &mut Vec<Slot>,
) -> Result<()> {
    let first = slots.len();
    // Each slot stands for a byte at least, so a false count cannot size the list.
    if items > size || first as u64 + items as u64 * fields.len() as u64 > size as u64 {
        return Err(damaged("a record counts more than it holds"));
    }
    slots.resize(first + items * fields.len(), Slot::default());
    for (index, field) in (first..slots.len()).zip(fields.iter().cycle()) {
        let count = if field.is_list { count(rest)? } else { 1 };
        let start = if field.kind == STRUCT { slots.len() } else { size - rest.len() };
        slots[index] = Slot { start: start as u32, count: count as u32 };
        match field.kind {
            STRUCT if count == 0 => {}
            STRUCT => locate(&field.inner, count, rest, size, slots)?,
            kind => _ = take(rest, count.saturating_mul(WIDTHS[usize::from(kind)]))?,
        }
    }
    Ok(())
}

/// A record, or one item of a struct in it.
///
/// Asking for what it lacks gives 0 and fails the whole chunk afterwards, so a reader can be a plain list of fields.
/// Each kind of number has a range, which keeps a damaged save from overflowing later arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    fields: &'a [Field],
    first: usize,
    decoder: &'a Decoder,
    bytes: &'a [u8],
}

impl<'a> Item<'a> {
    pub(crate) fn has(self, name: &str) -> bool {
        self.fields.iter().any(|field| *field.name == *name.as_bytes())
    }

    fn fail<T: Default>(self, name: &'static str) -> T {
        self.decoder.unread.set(self.decoder.unread.get().or(Some(name)));
        T::default()
    }

    /// A field of one of these kinds, with the start and number of its values.
    fn find(
        self,
        name: &'static str,
        kinds: std::ops::RangeInclusive<u8>,
    ) -> (u8, &'a [Field], usize, usize) {
        let index = self.fields.iter().position(|field| *field.name == *name.as_bytes());
        let Some(index) = index.filter(|&index| kinds.contains(&self.fields[index].kind)) else {
            return self.fail(name);
        };
        let (field, slot) = (&self.fields[index], self.decoder.slots[self.first + index]);
        (field.kind, &field.inner, slot.start as usize, slot.count as usize)
    }

    /// A list of numbers that fit a type.
    pub(crate) fn list<T: TryFrom<i64> + Default>(self, name: &'static str) -> impl Iterator<Item = T> {
        let (kind, _, start, count) = self.find(name, 1..=9);
        let width = WIDTHS[usize::from(kind)];
        self.bytes[start..start + count * width].chunks(width.max(1)).map(move |bytes| {
            let is_negative = matches!(kind, 1 | 3 | 5 | 7) && bytes[0] >= 128;
            let value =
                bytes.iter().fold(-i64::from(is_negative), |value, &byte| value << 8 | i64::from(byte));
            T::try_from(value).unwrap_or_else(|_| self.fail(name))
        })
    }

    /// A number that fits a type.
    pub(crate) fn get<T: TryFrom<i64> + Default>(self, name: &'static str) -> T {
        self.list(name).next().unwrap_or_else(|| self.fail(name))
    }

    /// A number from 0 to 255.
    pub(crate) fn byte(self, name: &'static str) -> i64 {
        self.get::<u8>(name).into()
    }

    /// A number from 0 to 65,535.
    pub(crate) fn word(self, name: &'static str) -> i64 {
        self.get::<u16>(name).into()
    }

    /// A count that is not negative, up to about four billion.
    pub(crate) fn long(self, name: &'static str) -> i64 {
        self.get::<u32>(name).into()
    }

    /// A sum of money, held within what a float keeps to the pound.
    pub(crate) fn money(self, name: &'static str) -> i64 {
        self.get::<i64>(name).clamp(-1 << 53, 1 << 53)
    }

    /// The index that a reference holds, if any.
    pub(crate) fn reference(self, name: &'static str) -> Option<usize> {
        (self.get::<u32>(name) as usize).checked_sub(1)
    }

    /// What a player typed, if anything.
    pub(crate) fn text(self, name: &'static str) -> Option<String> {
        let (_, _, start, count) = self.find(name, TEXT..=TEXT);
        (count > 0).then(|| String::from_utf8_lossy(&self.bytes[start..][..count.min(LONGEST_TEXT)]).into())
    }

    /// A struct's items.
    pub(crate) fn items(self, name: &'static str) -> impl Iterator<Item = Self> {
        let (_, fields, start, count) = self.find(name, STRUCT..=STRUCT);
        (0..count).map(move |index| Self { fields, first: start + index * fields.len(), ..self })
    }

    /// The one item of a struct, if it has one.
    pub(crate) fn item(self, name: &'static str) -> Option<Self> {
        self.items(name).next()
    }
}
