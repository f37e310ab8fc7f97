//! A tick is much like the one before it, so only the surprises are stored.
//!
//! A pass is a list of items, each a key and a value. The writer and the reader make the same
//! guesses: that a key is followed by what followed it last time, and that its value does as it did
//! then. Any change to a guess is a new version of the format.

use std::io::{self, BufRead};

use foldhash::HashMap;

use crate::bytes::{self, put_number, put_signed};
use crate::damaged;

/// How many of a key's successors are remembered. One more than the last means a key spelt out.
const SUCCESSORS: usize = 7;
/// Between passes, all is forgotten once there are more sites than this.
const MOST_SITES: usize = 1 << 18;

/// How a value is found.
const AS_GUESSED: u8 = 0;
const BY_THE_OTHER_RULE: u8 = 1;
const CORRECTED: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tag {
    /// `a` is the loop, and `b` is 1 more than the next loop, or 0. The value is the frame.
    End,
    /// These four begin a segment. In each, `a` is `nested | step << 1 | (slot + 1) << 9`, and `b`
    /// is the object's id.
    Step,
    Interrupt,
    Between,
    Poke,
    /// A write by the instruction at `a`, to the offset `b`.
    Byte,
    Word,
    /// The byte at `b` had this value, though no stored write gave it that.
    Patch,
    /// From this segment on, input number `a` has this value.
    Input,
    Frame,
}

impl Tag {
    const ALL: [Self; 10] = [
        Self::End,
        Self::Step,
        Self::Interrupt,
        Self::Between,
        Self::Poke,
        Self::Byte,
        Self::Word,
        Self::Patch,
        Self::Input,
        Self::Frame,
    ];

    fn is_write(self) -> bool {
        matches!(self, Self::Byte | Self::Word)
    }

    #[inline]
    fn mask(self) -> u32 {
        match self {
            Self::Byte | Self::Patch => 0xFF,
            Self::Word => 0xFFFF,
            _ => u32::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub tag: Tag,
    pub a: u32,
    pub b: u32,
}

/// A key within one kind of segment, and what happened there last.
struct Site {
    key: Key,
    /// The most recent first.
    successors: [u32; SUCCESSORS],
    value: u32,
    change: u32,
    /// Whether the guess is the same value again, or else the same change.
    repeats_value: bool,
}

impl Site {
    fn new(key: Key) -> Self {
        Self {
            key,
            successors: [0; SUCCESSORS],
            value: 0,
            change: 0,
            repeats_value: false,
        }
    }

    #[inline]
    fn guess(&self, repeats_value: bool, old: u32) -> u32 {
        if repeats_value {
            self.value
        } else {
            old.wrapping_add(self.change) & self.key.tag.mask()
        }
    }

    #[inline]
    fn learn(&mut self, rule: u8, old: u32, value: u32) {
        self.repeats_value ^= rule == BY_THE_OTHER_RULE;
        (self.value, self.change) = (value, value.wrapping_sub(old));
    }
}

struct Memory {
    sites: Vec<Site>,
    by_key: HashMap<(u32, Key), u32>,
    /// The sites of the last item, of its segment, and of the last segment that has a name.
    last: u32,
    segment: u32,
    named_segment: u32,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            sites: vec![Site::new(Key {
                tag: Tag::End,
                a: 0,
                b: 0,
            })],
            by_key: HashMap::default(),
            last: 0,
            segment: 0,
            named_segment: 0,
        }
    }
}

impl Memory {
    fn last(&mut self) -> &mut Site {
        &mut self.sites[self.last as usize]
    }

    fn site_of(&mut self, key: Key) -> u32 {
        let scope = match key.tag {
            Tag::End | Tag::Step | Tag::Interrupt => 0,
            Tag::Between | Tag::Poke => self.named_segment,
            _ => self.segment,
        };
        *self.by_key.entry((scope, key)).or_insert_with(|| {
            self.sites.push(Site::new(key));
            self.sites.len() as u32 - 1
        })
    }

    /// A write that is spelt out counts from the write before it.
    fn origin_of(&mut self, tag: Tag) -> (u32, u32) {
        let last = self.last().key;
        if tag.is_write() && last.tag.is_write() {
            (last.a, last.b)
        } else {
            (0, 0)
        }
    }

    /// Goes to `site`, which had this rank among the successors.
    #[inline]
    fn advance(&mut self, site: u32, rank: usize) -> Key {
        if rank > 0 {
            let successors = &mut self.last().successors;
            successors.copy_within(..rank.min(SUCCESSORS - 1), 1);
            successors[0] = site;
        }
        self.last = site;
        let key = self.last().key;
        match key.tag {
            Tag::End | Tag::Step | Tag::Interrupt => {
                (self.segment, self.named_segment) = (site, site)
            }
            Tag::Between | Tag::Poke => self.segment = site,
            _ => {}
        }
        key
    }

    fn begin_pass(&mut self) {
        if self.sites.len() > MOST_SITES {
            *self = Self::default();
        }
    }
}

/// Stores a count of right guesses, then one surprise, and so on. A pass's end counts as one.
#[derive(Default)]
pub struct Packer {
    memory: Memory,
    right_guesses: u32,
    pub items: u32,
    pub bytes: Vec<u8>,
}

impl Packer {
    pub fn begin_pass(&mut self) {
        self.memory.begin_pass();
        self.bytes.clear();
        self.items = 0;
    }

    /// `old` is what the value replaces.
    pub fn put(&mut self, key: Key, old: u32, value: u32) {
        self.items += 1;
        let memory = &mut self.memory;
        let (successors, origin) = (memory.last().successors, memory.origin_of(key.tag));
        let known = successors
            .iter()
            .position(|&site| memory.sites[site as usize].key == key);
        let site = known.map_or_else(|| memory.site_of(key), |rank| successors[rank]);
        let rank = known.unwrap_or(SUCCESSORS);
        memory.advance(site, rank);

        let site = memory.last();
        let guess = site.guess(site.repeats_value, old);
        let rule = match value {
            _ if value == guess => AS_GUESSED,
            _ if value == site.guess(!site.repeats_value, old) => BY_THE_OTHER_RULE,
            _ => CORRECTED,
        };
        site.learn(rule, old, value);
        if rank == 0 && rule == AS_GUESSED && key.tag != Tag::End {
            self.right_guesses += 1;
            return;
        }
        let out = &mut self.bytes;
        put_number(out, std::mem::take(&mut self.right_guesses));
        out.push(rank as u8 | rule << 3);
        if known.is_none() {
            out.push(key.tag as u8);
            put_signed(out, key.a.wrapping_sub(origin.0) as i32);
            put_signed(out, key.b.wrapping_sub(origin.1) as i32);
        }
        if rule == CORRECTED {
            let unused = key.tag.mask().leading_zeros();
            put_signed(out, (value.wrapping_sub(guess) << unused) as i32 >> unused);
        }
    }
}

#[derive(Default)]
pub struct Unpacker {
    memory: Memory,
    /// `None` when the next count is still to be read.
    right_guesses: Option<u32>,
    rule: u8,
    correction: i32,
}

impl Unpacker {
    pub fn begin_pass(&mut self) {
        self.memory.begin_pass();
    }

    /// Follow each call with one of [`value`](Self::value).
    #[inline]
    pub fn key(&mut self, stream: &mut impl BufRead) -> io::Result<Key> {
        let left = self
            .right_guesses
            .map_or_else(|| bytes::number(stream), Ok)?;
        self.right_guesses = left.checked_sub(1);
        (self.rule, self.correction) = (AS_GUESSED, 0);
        if left == 0 {
            return self.surprise(stream);
        }
        let site = self.memory.last().successors[0];
        Ok(self.memory.advance(site, 0))
    }

    fn surprise(&mut self, stream: &mut impl BufRead) -> io::Result<Key> {
        let code = bytes::byte(stream)?;
        let rank = usize::from(code & 7);
        let site = match self.memory.last().successors.get(rank) {
            Some(&site) => site,
            None => {
                let tag = Tag::ALL.get(usize::from(bytes::byte(stream)?));
                let tag = *tag.ok_or_else(|| damaged("an unknown kind of item"))?;
                let (a, b) = self.memory.origin_of(tag);
                let a = a.wrapping_add_signed(bytes::signed(stream)?);
                let b = b.wrapping_add_signed(bytes::signed(stream)?);
                self.memory.site_of(Key { tag, a, b })
            }
        };
        self.rule = code >> 3;
        match self.rule {
            AS_GUESSED | BY_THE_OTHER_RULE => {}
            CORRECTED => self.correction = bytes::signed(stream)?,
            _ => return Err(damaged("an unknown kind of value")),
        }
        Ok(self.memory.advance(site, rank))
    }

    #[inline]
    pub fn value(&mut self, old: u32) -> u32 {
        let site = self.memory.last();
        let guess = site.guess(site.repeats_value ^ (self.rule == BY_THE_OTHER_RULE), old);
        let value = guess.wrapping_add_signed(self.correction) & site.key.tag.mask();
        site.learn(self.rule, old, value);
        value
    }
}
