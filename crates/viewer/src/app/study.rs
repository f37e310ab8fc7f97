//! What a wiki editor asks of one object: its figures, and pictures of it.

use lockstep_replay::Sight;
use lockstep_sonic::Role;

use crate::canvas::{self, Canvas, Rect};
use crate::engine::Shot;
use crate::overlay::{self, Layer, Shape};
use crate::timeline::Timeline;
use crate::words;

/// For how many frames an object is followed.
const FRAMES: usize = 300;
const MARGIN: i32 = 20;
/// A GIF cannot show 60 pictures a second, so it shows every third.
const GIF_STRIDE: usize = 3;

/// One object over the ticks to come.
pub struct Study {
    name: String,
    slot: usize,
    /// One for each tick.
    shots: Vec<Shot>,
    pub ends_in_death: bool,
}

fn size_of(sight: &Sight, slot: usize, role: Role) -> Option<(i16, i16)> {
    let outline = sight
        .outlines
        .iter()
        .find(|it| (it.slot, it.role) == (Some(slot), role))?;
    Some((outline.size.x.raw(), outline.size.y.raw()))
}

/// Such as "Hitbox 24 x 32, solid 30 x 30".
pub fn boxes(sight: &Sight, slot: usize) -> String {
    let size =
        |role| size_of(sight, slot, role).map_or("none".into(), |(x, y)| format!("{x} x {y}"));
    format!("Hitbox {}, solid {}", size(Role::Hitbox), size(Role::Solid))
}

impl Study {
    /// Follows the object in `slot` for at most `FRAMES`: until it is gone, or the player dies, which
    /// stops most objects.
    pub fn new(timeline: &Timeline, slot: usize) -> Option<Self> {
        let name_in = |shot: &Shot| shot.sight.as_ref()?.name(slot);
        let name = name_in(timeline.shot())?;
        let alive = timeline
            .outlook()
            .take(FRAMES)
            .take_while(|shot| name_in(shot).as_ref() == Some(&name));
        let mut shots: Vec<_> = alive.collect();
        let death = shots.iter().position(|shot| shot.is_player_dead);
        shots.truncate(death.unwrap_or(FRAMES).max(1));
        shots.dedup_by_key(|shot| shot.tick);
        Some(Self {
            name,
            slot,
            shots,
            ends_in_death: death.is_some(),
        })
    }

    fn sights(&self) -> impl Iterator<Item = &Sight> {
        self.shots.iter().filter_map(|shot| shot.sight.as_ref())
    }

    /// The game's value of a field at each tick.
    fn series(&self, name: &str) -> Vec<f64> {
        let value = |sight: &Sight| {
            let field = sight
                .fields(Some(self.slot))
                .into_iter()
                .find(|field| field.name == name)?;
            Some(words::amount(field.game.number, field.unit))
        };
        self.sights().filter_map(value).collect()
    }

    /// Each figure's name and value.
    pub fn figures(&self) -> Vec<(String, String)> {
        let plural = if self.shots.len() == 1 { "" } else { "s" };
        let mut figures = vec![(
            "Watched for".into(),
            format!("{} tick{plural}", self.shots.len()),
        )];
        for axis in ["x", "y"] {
            let (places, speeds) = (self.series(axis), self.series(&format!("{axis}_speed")));
            let mut add =
                |name: &str, value| figures.push((name.replace('_', &axis.to_uppercase()), value));
            if let Some(top) = speeds.iter().map(|speed| speed.abs()).reduce(f64::max) {
                add("Top _ speed", format!("{top} px/tick"));
            }
            // A turn or a bounce changes a speed once; an acceleration does so alike for several ticks.
            let changes: Vec<_> = speeds.windows(2).map(|pair| pair[1] - pair[0]).collect();
            let runs = changes
                .chunk_by(|a, b| a == b)
                .filter(|run| run[0] != 0.0 && run.len() > 2);
            if let Some(run) = runs.max_by_key(|run| run.len()) {
                add("_ acceleration", format!("{} px/tick²", run[0]));
            }
            let ends = [f64::min, f64::max].map(|pick| places.iter().copied().reduce(pick));
            if let [Some(least), Some(most)] = ends {
                add("_ travel", format!("{} px", most - least));
            }
        }
        for (name, role) in [("Hitbox", Role::Hitbox), ("Solid box", Role::Solid)] {
            if let Some((x, y)) = self
                .sights()
                .find_map(|sight| size_of(sight, self.slot, role))
            {
                figures.push((
                    name.into(),
                    format!("{x} x {y} px (radii {}, {})", x / 2, y / 2),
                ));
            }
        }
        figures
    }

    /// A MediaWiki table.
    pub fn wiki_text(&self, game: &str) -> String {
        let rows: String = self
            .figures()
            .iter()
            .map(|(name, value)| format!("|-\n! {name}\n| {value}\n"))
            .collect();
        format!(
            "{{| class=\"wikitable\"\n|+ {} in {game}\n{rows}|}}\n",
            words::title(&self.name)
        )
    }

    /// The camera follows the object for as long as it stays on screen.
    pub fn gif(&self, frame_rate: f64, is_on: impl Fn(Layer) -> bool) -> Option<Vec<u8>> {
        let size = surroundings(self.shots.first()?, self.slot)?;
        let picture = |shot: &Shot| {
            let (x, y) = surroundings(shot, self.slot)?.centre();
            let area = Rect {
                x: x - size.width / 2,
                y: y - size.height / 2,
                ..size
            };
            shot.picture
                .bounds()
                .contains(x, y)
                .then(|| cut_out(shot, self.slot, area, &is_on))
        };
        let pictures: Vec<_> = self
            .shots
            .iter()
            .step_by(GIF_STRIDE)
            .map_while(picture)
            .collect();
        let hundredths = (100.0 * GIF_STRIDE as f64 / frame_rate).round() as u16;
        canvas::gif(&pictures, hundredths)
            .ok()
            .filter(|_| !pictures.is_empty())
    }
}

fn surroundings(shot: &Shot, slot: usize) -> Option<Rect> {
    Some(overlay::extent(&shot.sight.as_ref()?.outlines, slot)?.grown(MARGIN))
}

/// With the object's own boxes only. A part that would lie off screen is moved onto it.
fn cut_out(shot: &Shot, slot: usize, mut area: Rect, is_on: impl Fn(Layer) -> bool) -> Canvas {
    area.x = area.x.min(shot.picture.width - area.width).max(0);
    area.y = area.y.min(shot.picture.height - area.height).max(0);
    let keep = |shape: &Shape| {
        shape.slot.is_none_or(|own| own == slot)
            && shape
                .layer
                .is_some_and(|it| it != Layer::Borrowed && is_on(it))
    };
    overlay::paint(shot, false, keep).cropped(area)
}

/// `None` if the object is not on screen.
pub fn png(shot: &Shot, slot: usize, is_on: impl Fn(Layer) -> bool) -> Option<Vec<u8>> {
    let area = surroundings(shot, slot)?;
    let (x, y) = area.centre();
    shot.picture
        .bounds()
        .contains(x, y)
        .then(|| cut_out(shot, slot, area, is_on).png())
}
