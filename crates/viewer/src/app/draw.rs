//! The window's picture: the game on the left, a panel on the right, and a bar below.

use lockstep_media::movie::Pad;
use lockstep_replay::{FieldPair, Sight, catalogue, game_ids};

use super::keys::Action;
use super::{App, Menu, study};
use crate::canvas::{BLACK, Canvas, Colour, Rect, SMALL_TEXT, TEXT, WHITE};
use crate::overlay::{self, ALARM, Layer};
use crate::{stamp_map, words};

pub const WIDTH: i32 = 980;
pub const HEIGHT: i32 = 552;
const SCREEN: Rect = Rect::new(0, 0, 640, 480);
const PANEL_LEFT: i32 = 650;
const LETTER: i32 = 7;
const LINE: i32 = 14;
const PANEL_LETTERS: usize = 46;

const BACKGROUND: Colour = [24, 26, 34];
const BUTTON: Colour = [58, 64, 84];
const DIM: Colour = [165, 172, 190];
const ACCENT: Colour = [255, 200, 80];
/// These come first among an object's fields.
const COMMON_FIELDS: [&str; 7] = [
    "x",
    "y",
    "x_speed",
    "y_speed",
    "ground_speed",
    "angle",
    "stage",
];

struct Painter {
    canvas: Canvas,
    buttons: Vec<(Rect, Action)>,
    /// Where the panel's next line goes.
    y: i32,
}

impl Painter {
    /// Returns where the next one goes.
    fn button(&mut self, (x, y): (i32, i32), label: &str, action: Action) -> i32 {
        let area = Rect::new(x, y, LETTER * label.chars().count() as i32 + 12, 20);
        self.canvas.fill(area, BUTTON);
        self.canvas.text((x + 6, y + 4), label, TEXT, WHITE);
        self.buttons.push((area, action));
        x + area.width + 5
    }

    fn line(&mut self, text: &str, colour: Colour) {
        for line in wrapped(text, PANEL_LETTERS) {
            self.canvas.text((PANEL_LEFT, self.y), &line, TEXT, colour);
            self.y += LINE;
        }
    }
}

fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in lockstep_media::text::printable(text).split_inclusive(' ') {
        let word: Vec<char> = word.chars().collect();
        for part in word.chunks(letters) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + part.len() <= letters => line.extend(part),
                _ => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}

impl App {
    pub(super) fn picture_area(&self) -> Rect {
        let area = self.timeline.shot().picture.bounds().scaled(2);
        Rect {
            x: (SCREEN.width - area.width) / 2,
            y: (SCREEN.height - area.height) / 2,
            ..area
        }
    }

    pub fn draw(&mut self) -> Canvas {
        let mut painter = Painter {
            canvas: Canvas::new(WIDTH, HEIGHT, BACKGROUND),
            buttons: Vec::new(),
            y: 8,
        };
        self.draw_game(&mut painter);
        self.draw_panel(&mut painter);
        self.draw_bar(&mut painter);
        if let Some(menu) = self.menu {
            self.draw_menu(&mut painter, menu);
        }
        (self.buttons, self.has_changed) = (painter.buttons, false);
        painter.canvas
    }

    fn draw_game(&self, painter: &mut Painter) {
        let (shot, area) = (self.timeline.shot(), self.picture_area());
        let mut picture = overlay::paint(shot, true, |shape| self.shows(shape));
        let selected = shot.sight.as_ref().zip(self.selected);
        if let Some(extent) =
            selected.and_then(|(sight, slot)| overlay::extent(&sight.outlines, slot))
        {
            picture.frame(extent.grown(2).scaled(2), 1, WHITE);
        }
        painter.canvas.fill(SCREEN, BLACK);
        painter.canvas.paste(&picture, (area.x, area.y));
    }

    fn draw_bar(&self, painter: &mut Painter) {
        let y = SCREEN.height + 6;
        let buttons = [
            ("Game", Action::Games),
            ("Level", Action::Levels),
            ("< Tick", Action::Back),
            (
                if self.is_paused { "Play " } else { "Pause" },
                Action::Pause,
            ),
            ("Tick >", Action::Forward),
            ("Screenshot", Action::Screenshot),
            ("Help", Action::Help),
        ];
        let x = buttons.into_iter().fold(8, |x, (label, action)| {
            painter.button((x, y), label, action)
        });
        let shot = self.timeline.shot();
        let states = [
            (self.timeline.is_in_movie(), "  movie"),
            (self.settings.record.is_some(), "  recording"),
            (self.is_paused, "  PAUSED"),
        ];
        let states: String = states.iter().filter(|it| it.0).map(|it| it.1).collect();
        let status = format!("Tick {}  frame {}{states}", shot.tick, shot.frame);
        painter.canvas.text((x + 10, y + 4), &status, TEXT, WHITE);
        for (row, line) in (0..3).zip(wrapped(&self.message, (WIDTH / LETTER - 3) as usize)) {
            painter
                .canvas
                .text((8, y + 25 + row * 13), &line, TEXT, ACCENT);
        }
    }

    fn draw_panel(&self, painter: &mut Painter) {
        let (shot, engine) = (self.timeline.shot(), self.timeline.engine());
        painter.line(&self.title(), WHITE);
        let first = engine
            .findings()
            .first()
            .filter(|group| group.tick <= shot.tick);
        let (state, colour) = match (&shot.sight, &shot.finding, first) {
            (_, Some(group), _) => (format!("Diverged: {}", words::subject(&group.first)), ALARM),
            (_, _, Some(group)) => (format!("First diverged at tick {}", group.tick), ALARM),
            (Some(sight), ..)
                if sight
                    .outlines
                    .iter()
                    .filter_map(|it| it.slot)
                    .any(|slot| sight.is_borrowed(slot)) =>
            {
                (
                    "Game and model agree, with borrowed objects".into(),
                    Layer::Solids.colour(),
                )
            }
            (Some(_), ..) => ("Game and model agree".into(), Layer::Solids.colour()),
            _ if engine.trouble().is_some() => ("No longer compared".into(), ACCENT),
            _ if engine.has_model() => ("Not compared on this screen".into(), DIM),
            _ => ("No model of this game, so no overlays".into(), DIM),
        };
        painter.line(&state, colour);
        painter.y += 6;
        if let Some(recording) = &shot.asic {
            painter.line("The stamp map, and the ASIC's scan lines from the top row (yellow) to the bottom (cyan)", DIM);
            return painter.canvas.paste(
                &stamp_map::draw(recording, 320),
                (PANEL_LEFT, painter.y + 6),
            );
        }
        self.draw_layers(painter);
        match shot.sight.as_ref().zip(self.selected) {
            Some((sight, slot)) => self.draw_object(painter, sight, slot),
            None => self.draw_advice(painter),
        }
    }

    fn draw_advice(&self, painter: &mut Painter) {
        let advice = match self.timeline.shot().sight {
            Some(_) => "Click an object to see its fields, measure it, or save its picture.",
            None => "Click Level to start in a level.",
        };
        painter.line(advice, DIM);
        painter.y += 6;
        let [left, right, jump, start] = [Pad::LEFT, Pad::RIGHT, Pad::B, Pad::START]
            .map(|it| self.settings.keys.key_for(Action::Button(it)));
        let rewind = self.settings.keys.key_for(Action::Rewind);
        painter.line(
            &format!("{left} and {right} run, {jump} jumps and {start} is Start. Hold {rewind} to rewind."),
            DIM,
        );
    }

    fn draw_layers(&self, painter: &mut Painter) {
        for (place, layer) in (0..).zip(Layer::ALL) {
            let area = Rect::new(
                PANEL_LEFT + place % 2 * 160,
                painter.y + place / 2 * 16,
                155,
                16,
            );
            let (is_on, action) = (self.layers[layer as usize], Action::Toggle(layer));
            painter.canvas.frame(
                Rect::new(area.x, area.y + 1, 11, 11),
                if is_on { 6 } else { 1 },
                layer.colour(),
            );
            let label = format!("{} {}", self.settings.keys.key_for(action), layer.label());
            painter.canvas.text(
                (area.x + 16, area.y),
                &label,
                TEXT,
                if is_on { WHITE } else { DIM },
            );
            painter.buttons.push((area, action));
        }
        painter.y += 72;
    }

    fn draw_object(&self, painter: &mut Painter, sight: &Sight, slot: usize) {
        let Some(name) = sight.name(slot) else {
            return painter.line(&format!("Slot {slot} is free now"), DIM);
        };
        let borrowed = if sight.is_borrowed(slot) {
            " (borrowed)"
        } else {
            ""
        };
        painter.line(
            &format!("{}, slot {slot}{borrowed}", words::title(&name)),
            ACCENT,
        );
        painter.line(&study::boxes(sight, slot), DIM);
        let buttons = [
            ("Measure", Action::Measure),
            ("Copy as wiki text", Action::CopyWiki),
            ("PNG", Action::SavePng),
            ("GIF", Action::SaveGif),
        ];
        let y = painter.y + 4;
        buttons.into_iter().fold(PANEL_LEFT, |x, (label, action)| {
            painter.button((x, y), label, action)
        });
        painter.y += 30;
        for (name, value) in &self.figures {
            painter.line(&format!("{name:<16}{value}"), ACCENT);
        }
        painter.y += 4;

        let mut fields = sight.fields(Some(slot));
        let rank = |field: &FieldPair| {
            COMMON_FIELDS
                .iter()
                .position(|&it| it == field.name)
                .unwrap_or(usize::MAX)
        };
        fields.sort_by_key(|field| (field.game == field.model, rank(field)));
        let room = ((SCREEN.height - painter.y) / 11 - 1).max(0) as usize;
        let mut row = |name: &str, game: &str, model: &str, colour| {
            let text = format!("{name:<24.24}{game:>14.13}{model:>14.13}");
            painter
                .canvas
                .text((PANEL_LEFT, painter.y), &text, SMALL_TEXT, colour);
            painter.y += 11;
        };
        row(
            if fields.len() > room {
                "field (scroll for more)"
            } else {
                "field"
            },
            "game",
            "model",
            DIM,
        );
        for field in fields
            .iter()
            .skip(self.scroll.min(fields.len().saturating_sub(room)))
            .take(room)
        {
            let [game, model] = [&field.game, &field.model].map(|it| words::value(it, field.unit));
            row(
                &field.name,
                &game,
                &model,
                if field.game == field.model {
                    WHITE
                } else {
                    ALARM
                },
            );
        }
    }

    fn draw_menu(&self, painter: &mut Painter, menu: Menu) {
        painter.canvas.tint(SCREEN, BACKGROUND, 236);
        let levels = self
            .game
            .profile()
            .map_or(&[][..], |profile| &profile.levels);
        let heading = match menu {
            Menu::Help => "Keys. Click an object to inspect it, and drop a file here to open it.",
            Menu::Games => {
                "Pick a game from the ROM folder, or drop your own ROM, disc or movie on this window."
            }
            Menu::Levels if levels.is_empty() => "Lockstep does not know this game's levels.",
            Menu::Levels => "Pick a level.",
        };
        painter.canvas.text((16, 14), heading, TEXT, ACCENT);
        let cell = |place: usize, rows: usize, width: i32| {
            (
                16 + (place / rows) as i32 * width,
                42 + (place % rows) as i32 * 24,
            )
        };
        match menu {
            Menu::Help => {
                for (place, (what, keys)) in self.settings.keys.help().enumerate() {
                    painter.canvas.text(
                        cell(place, 17, 320),
                        &format!("{what:<22}{keys:.22}"),
                        TEXT,
                        WHITE,
                    );
                }
            }
            Menu::Games => {
                for (place, id) in game_ids().into_iter().enumerate() {
                    let title = match (catalogue().revisions(id).next(), id) {
                        (Some(dump), _) => dump.title(),
                        (None, "cd") => "Sonic CD",
                        (None, _) => "The demo disc",
                    };
                    painter.button(
                        cell(place, 18, 0),
                        &format!("{title:<40}"),
                        Action::OpenGame(place),
                    );
                }
            }
            Menu::Levels => {
                let width = 615 / levels.len().div_ceil(18).max(2) as i32;
                let letters = ((width - 17) / LETTER) as usize;
                for (place, level) in levels.iter().enumerate() {
                    let name = if level.name.len() > letters {
                        &level.id
                    } else {
                        &level.name
                    };
                    painter.button(
                        cell(place, 18, width),
                        &format!("{name:<letters$}"),
                        Action::OpenLevel(place),
                    );
                }
            }
        }
    }
}
