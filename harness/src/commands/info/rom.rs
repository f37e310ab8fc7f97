use lockstep_media::rom::Difference;
use lockstep_media::{Rom, RomFolder};
use lockstep_profile::Profile;
use lockstep_replay::{Game, ZoneCensus};
use serde_json::json;

use super::Report;
use crate::output;
use crate::summary::GameSummary;

const DIFFERENCES_SHOWN: usize = 12;

pub fn describe(game: &Game, rom: &Rom, folder: &RomFolder) -> Report {
    let header = rom.header();
    let (size, layout) = (rom.bytes().len(), rom.layout().name());
    let (crc32, sha1) = (format!("{:08X}", rom.crc32()), rom.sha1());
    let mut report = Report::new("rom", rom.path().display(), "Mega Drive ROM");
    game.notes().iter().for_each(output::note);

    match GameSummary::of(game) {
        Some(summary) => {
            report.line("game", &summary);
            report.keys(json!({ "game": summary }));
        }
        None => report.line(
            "game",
            "not recognised: it can be watched by address, but not compared",
        ),
    }
    if rom.is_modified() {
        describe_differences(&game.differences(folder), &mut report);
    }
    report.line(
        "header",
        format!(
            "{}; serial {}; regions {}",
            header.title, header.serial, header.regions
        ),
    );
    report.line("size", format!("{size} bytes, {layout}"));
    report.line(
        "checksum",
        match header.actual_checksum {
            actual if actual == header.checksum => format!("${actual:04X}, correct"),
            actual => format!(
                "${:04X} in the header, but the ROM sums to ${actual:04X}",
                header.checksum
            ),
        },
    );
    report.line("CRC-32", &crc32);
    report.line("SHA-1", &sha1);
    report.keys(json!({
        "size": size,
        "layout": layout,
        "crc32": crc32,
        "sha1": sha1,
        "md5": rom.md5(),
        "header": {
            "title": header.title,
            "serial": header.serial,
            "regions": header.regions,
            "checksum": header.checksum,
            "actual_checksum": header.actual_checksum,
        },
    }));
    if let Some(profile) = game.profile() {
        describe_profile(profile, &mut report);
        describe_zones(game, &mut report);
    }
    report
}

fn describe_differences(differences: &[Difference], report: &mut Report) {
    let shown = differences
        .iter()
        .take(DIFFERENCES_SHOWN)
        .map(Difference::to_string);
    let more = differences.len().saturating_sub(DIFFERENCES_SHOWN);
    let places: Vec<String> = shown
        .chain((more > 0).then(|| format!("and {more} more")))
        .collect();
    report.line("differs at", places.join(", "));
    if differences.iter().any(|difference| !difference.exact) {
        report.line(
            "",
            "with the original in the ROM folder, this is told to the byte",
        );
    }
    let as_json = |Difference { range, exact }: &Difference| json!({ "address": format!("{:06X}", range.start), "length": range.len(), "exact": exact });
    report.keys(json!({ "differences": differences.iter().map(as_json).collect::<Vec<_>>() }));
}

pub fn describe_profile(profile: &Profile, report: &mut Report) {
    let levels: Vec<&str> = profile
        .levels
        .iter()
        .map(|level| level.id.as_str())
        .collect();
    let characters: Vec<&str> = profile
        .characters
        .iter()
        .map(|character| character.id.as_str())
        .collect();
    let values: Vec<&str> = profile.values().map(|(name, _)| name).collect();
    let fields: Vec<&str> = profile.object_fields().collect();
    report.list("levels", &levels);
    report.list("characters", &characters);
    report.list("values", &values);
    report.line(
        "objects",
        format!(
            "slot0.FIELD to slot{}.FIELD, where FIELD is one of",
            profile.objects.slots - 1
        ),
    );
    report.list("", &fields);
    report.keys(json!({
        "levels": levels,
        "characters": characters,
        "values": values,
        "slots": profile.objects.slots,
        "object_fields": fields,
    }));
}

/// Only what the levels place. What those objects make in turn is not listed.
pub fn describe_zones(game: &Game, report: &mut Report) {
    let zones = lockstep_replay::census(game);
    for zone in &zones {
        let (modelled, all) = (
            zone.modelled.len(),
            zone.modelled.len() + zone.borrowed.len(),
        );
        report.line(
            "zone",
            format!(
                "{}: {modelled} of {all} kinds of placed object have a model",
                zone.zone
            ),
        );
        for (label, names) in [
            ("  modelled", &zone.modelled),
            ("  borrowed", &zone.borrowed),
        ] {
            if !names.is_empty() {
                report.list(label, names);
            }
        }
    }
    let keys = |zone: &ZoneCensus| json!({ "name": zone.zone, "modelled": zone.modelled, "borrowed": zone.borrowed });
    report.keys(json!({ "zones": zones.iter().map(keys).collect::<Vec<_>>() }));
}
