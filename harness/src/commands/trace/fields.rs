//! The game's state at one tick, as named fields. Every name is a profile's, so none needs quoting.

use std::io::{self, Write};

use lockstep_profile::model::Layout;
use lockstep_profile::{Profile, Ram};

pub struct Tick<'a> {
    pub profile: &'a Profile,
    pub layout: &'a Layout,
    pub ram: &'a Ram,
    /// The level that began last.
    pub loaded: Option<&'a str>,
    pub frame: u64,
    /// From 1.
    pub number: u64,
}

impl Tick<'_> {
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let Self {
            profile,
            frame,
            number,
            ..
        } = self;
        if *number == 1 {
            let fields: Vec<_> = profile.object_fields().collect();
            writeln!(out, "frame,tick,level,slot,object,{}", fields.join(","))?;
        }
        for (slot, name) in self.objects() {
            write!(out, "{frame},{number},{},{slot},{name}", self.level())?;
            for value in profile
                .object_fields()
                .filter_map(|field| profile.value(&format!("slot{slot}.{field}")))
            {
                write!(out, ",{}", value.read(self.ram))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let (frame, number, level) = (self.frame, self.number, self.level());
        write!(
            out,
            r#"{{"frame":{frame},"tick":{number},"level":"{level}","values":{{"#
        )?;
        for (place, (name, value)) in self.profile.values().enumerate() {
            write!(out, r#"{}"{name}":{}"#, comma(place), value.read(self.ram))?;
        }
        write!(out, r#"}},"objects":["#)?;
        let slots = &self.layout.slots;
        for (place, (slot, name)) in self.objects().enumerate() {
            write!(
                out,
                r#"{}{{"slot":{slot},"object":"{name}","fields":{{"#,
                comma(place)
            )?;
            let memory = &self.ram[slots.bytes_of(slot)];
            for (place, field) in slots.kinds[slots.kind_in(slot, self.ram)]
                .all
                .iter()
                .enumerate()
            {
                write!(
                    out,
                    r#"{}"{}":{}"#,
                    comma(place),
                    field.field.name,
                    field.number(memory)
                )?;
            }
            write!(out, "}}}}")?;
        }
        writeln!(out, "]}}")
    }

    fn level(&self) -> &str {
        let in_ram = self.profile.level_in(self.ram).map(|level| &*level.id);
        // Memory does not tell a module's time zones apart.
        let of_module = self.loaded.filter(|_| self.profile.modules.is_some());
        of_module.or(in_ram).unwrap_or("")
    }

    /// The occupied slots, with their objects' names.
    fn objects(&self) -> impl Iterator<Item = (usize, String)> {
        let slots = &self.layout.slots;
        (0..slots.count).filter_map(move |slot| {
            Some((
                slot,
                slots.name_of(slots.id_in(slot, self.ram), Some(slot))?,
            ))
        })
    }
}

fn comma(place: usize) -> &'static str {
    if place == 0 { "" } else { "," }
}
