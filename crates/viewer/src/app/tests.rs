//! The window's behaviour, driven as a person would, on the demo cartridge and disc.

use lockstep_media::Movie;
use lockstep_replay::{Event, Playback};
use tempfile::TempDir;

use super::*;
use crate::overlay;

fn open(game: Game, level: Option<&str>) -> (App, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings {
        keys: Keys::default(),
        roms: RomFolder::locate(Some(folder.path())),
        folder: folder.path().into(),
        record: Some(folder.path().join("run.csv")),
    };
    let mut setup = Setup::default();
    setup.level = level.map(String::from);
    (App::new(game, setup, settings).unwrap(), folder)
}

impl App {
    fn wait(&mut self, frames: u32) {
        let frame = Duration::from_secs_f64(1.0001 / self.frame_rate());
        (0..frames).for_each(|_| _ = self.update(frame, &mut Vec::new()));
    }

    fn hold(&mut self, key: &str, frames: u32) {
        self.press(key);
        self.wait(frames);
        self.release(key);
    }

    fn click_on(&mut self, action: Action) {
        self.draw();
        let (x, y) = self
            .buttons
            .iter()
            .find(|it| it.1 == action)
            .unwrap()
            .0
            .centre();
        self.click(x, y);
    }

    fn ram(&self) -> &[u8] {
        self.timeline.engine().playback().machine().ram()
    }
}

#[test]
fn a_recording_with_a_rewind_in_it_replays_to_the_same_state() {
    let (mut app, folder) = open(Game::demo(), Some("lake"));
    app.hold("Right", 70);
    app.hold("Backspace", 15);
    assert_eq!(app.position().0, 42);
    app.hold("X", 10);
    app.hold("Left", 10);
    assert_eq!(app.timeline.length(), 62);
    app.save_recording().unwrap();

    let mut setup = app.setup.clone();
    setup.movie = Some(Movie::open(folder.path().join("run.csv")).unwrap());
    setup.frames = Some(62);
    let mut playback = Playback::new(&app.game, &setup).unwrap();
    while playback.run().unwrap() != Event::End {}
    assert!(playback.machine().ram() == app.ram());
}

#[test]
fn steps_back_and_snapshots_give_the_same_pictures() {
    let (mut app, _folder) = open(Game::demo(), Some("lake"));
    app.press("Right");
    app.wait(200);
    app.hold("F5", 0);
    let mut seen = Vec::new();
    for _ in 0..20 {
        seen.push((
            app.position(),
            app.timeline.shot().picture.clone(),
            app.ram().to_vec(),
        ));
        app.hold("Period", 0);
    }
    app.release("Right");
    for (position, picture, ram) in seen.iter().rev() {
        app.hold("Comma", 1);
        assert_eq!(app.position(), *position);
        assert!(app.timeline.shot().picture == *picture && app.ram() == ram);
    }
    app.hold("Backspace", 30);
    app.hold("F8", 0);
    assert!(app.ram() == seen[0].2);
}

#[test]
fn it_pauses_on_a_divergence_and_then_shows_the_ghost() {
    let (mut app, _folder) = open(Game::demo_with_bug(), None);
    for _ in 0..3000 {
        app.wait(1);
    }
    assert!(
        app.is_paused && app.message.contains("y_speed"),
        "{}",
        app.message
    );
    let has = |app: &App, layer| {
        overlay::shapes(app.timeline.shot())
            .iter()
            .any(|it| it.layer == layer)
    };
    let fields = app
        .timeline
        .shot()
        .sight
        .as_ref()
        .unwrap()
        .fields(app.selected);
    let wrong: Vec<_> = fields
        .iter()
        .filter(|it| it.game != it.model)
        .map(|it| &it.name)
        .collect();
    assert_eq!(wrong, ["y_speed"]);
    app.hold("Space", 85);
    assert!(!app.is_paused && has(&app, None) && has(&app, Some(Layer::Ghost)));
}

#[test]
fn an_editor_gets_a_badniks_figures_and_pictures_by_mouse() {
    let (mut app, folder) = open(Game::demo(), None);
    app.click_on(Action::Levels);
    app.click_on(Action::OpenLevel(0));
    assert_eq!(app.setup.level.as_deref(), Some("lake"));
    let rom = folder.path().join("dropped.bin");
    std::fs::write(&rom, Game::demo().rom().unwrap().bytes()).unwrap();
    app.drop_file(&rom);
    assert_eq!(app.game.path(), rom);
    // By then the attract demo has a Squirt on screen.
    app.go_to(571);
    let sight = app.timeline.shot().sight.as_ref().unwrap();
    let slot = (0..128).find(|&slot| sight.name(slot).as_deref() == Some("squirt"));
    let (x, y) = overlay::extent(&sight.outlines, slot.unwrap())
        .unwrap()
        .centre();
    app.click(app.picture_area().x + 2 * x, app.picture_area().y + 2 * y);
    for action in [Action::CopyWiki, Action::SavePng, Action::SaveGif] {
        app.click_on(action);
    }
    let wiki = app.take_clipboard().unwrap();
    assert!(
        wiki.contains("! Y acceleration\n| 0.09375 px") && wiki.contains("24 x 32 px"),
        "{wiki}"
    );
    let files: Vec<_> = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|it| std::fs::read(it.unwrap().path()).unwrap())
        .collect();
    for signature in [&b"\x89PNG"[..], b"GIF89a"] {
        assert!(files.iter().any(|file| file.starts_with(signature)));
    }
}

#[test]
fn a_measurement_ends_when_the_player_dies() {
    let (mut app, _folder) = open(Game::demo(), Some("lake"));
    let mut in_a_pit = app.setup.clone();
    in_a_pit.set = vec!["player.y=2000".into()];
    app.open(Ok(Game::demo()), in_a_pit);
    app.wait(2);
    app.select(Some(0));
    app.hold("M", 0);
    assert!(app.message.contains("death"), "{}", app.message);
    assert_eq!(app.figures[0].1, "1 tick");
}

#[test]
fn a_bad_file_is_named_and_the_game_goes_on() {
    let (mut app, folder) = open(Game::demo(), None);
    app.wait(5);
    app.drop_file(&folder.path().join("missing.bin"));
    assert!(app.message.contains("missing.bin"));
    assert_eq!(app.position().0, 7);
}

#[test]
fn the_demo_disc_shows_its_scan_lines() {
    let game = Game::open("demo-cd".as_ref(), &RomFolder::locate(None), None).unwrap();
    let (mut app, _folder) = open(game, None);
    app.go_to(20);
    assert!(app.timeline.shot().asic.is_some());
    assert!(app.draw().pixels.contains(&[255, 255, 0, 255]));
}
