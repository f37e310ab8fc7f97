use lockstep_media::Disc;
use lockstep_media::disc::{Track, TrackKind};
use lockstep_replay::Game;
use serde_json::json;

use super::Report;
use crate::summary::{GameSummary, count};

pub fn describe(disc: &Disc) -> Report {
    let header = disc.header();
    let title = if header.overseas_title.is_empty() {
        &header.domestic_title
    } else {
        &header.overseas_title
    };
    let region = header
        .region
        .map(|region| format!("{region:?}").to_lowercase());
    let is_audio = |track: &Track| track.kind == TrackKind::Audio;
    let audio = disc.tracks().iter().filter(|track| is_audio(track)).count();

    let mut report = Report::new("disc", disc.path().display(), "Sega CD disc");
    if let Some(summary) = GameSummary::of_disc(disc) {
        report.line("game", &summary);
        report.keys(json!({ "game": summary }));
    }
    report.line("header", format!("{title}; serial {}", header.serial));
    report.optional_line("region", region.as_ref());
    report.line("size", count(disc.end().into(), "sector"));
    report.line(
        "tracks",
        format!("{} of data, {audio} of audio", disc.tracks().len() - audio),
    );
    let track = |track: &Track| {
        let kind = if is_audio(track) { "audio" } else { "data" };
        json!({ "number": track.number, "kind": kind, "start": track.start, "sectors": track.end - track.start })
    };
    report.keys(json!({
        "header": { "title": title, "serial": header.serial, "region": region },
        "sectors": disc.end(),
        "tracks": disc.tracks().iter().map(track).collect::<Vec<_>>(),
    }));
    // A disc that cannot boot is still described.
    let game = Game::from_disc(disc.clone()).ok();
    if let Some(game) = &game
        && let Some(profile) = game.profile()
    {
        super::rom::describe_profile(profile, &mut report);
        super::rom::describe_zones(game, &mut report);
    }
    report
}
