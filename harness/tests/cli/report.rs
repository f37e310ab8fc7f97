//! `--report`, and `play` where it cannot open a window.

use crate::Sandbox;

#[test]
fn a_divergence_gets_frames_a_plot_and_its_instructions() {
    let name = "<b>&hack.bin";
    let sandbox = Sandbox::new().with(name, lockstep_demo::DEMO_BUG.altered_cartridge());
    let ran = sandbox.run(&format!("replay {name} --report out.html"));
    assert!(
        ran.exits(1)
            .stdout
            .contains("lockstep play '<b>&hack.bin' --goto ")
    );
    let page = String::from_utf8(sandbox.read("out.html")).unwrap();
    assert_eq!(page.matches("<figure").count(), 120);
    for part in [
        "y_speed differs at tick",
        "Game minus model",
        "The last one made the write",
        "lockstep replay &#39;&lt;b&gt;&amp;hack.bin&#39; --report out.html",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains(name) && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn a_claims_page_leads_with_what_is_contradicted() {
    let own = "like = 'demo.squirt.leap'\ngames = ['demo']\nwhat = '<i>leap'\npublished = '-6.5'";
    let sandbox = Sandbox::new().with("own.toml", own);
    sandbox
        .run("verify demo.cog own.toml --report out.html")
        .exits(1);
    let page = String::from_utf8(sandbox.read("out.html")).unwrap();
    assert!(page.find("&lt;i&gt;leap").unwrap() < page.find("demo.cog.hitbox").unwrap());
    assert!(page.contains("image/svg+xml") && page.contains("image/png") && !page.contains("<i>"));
    sandbox
        .run("verify own.toml --report own.toml")
        .exits(2)
        .says(".html");
}

#[test]
fn a_report_is_never_written_over_the_rom() {
    let sandbox = Sandbox::new().with("game.bin", lockstep_demo::CARTRIDGE);
    sandbox
        .run("replay game.bin --report game.bin")
        .exits(2)
        .says("never written over");
}

#[test]
#[cfg(not(feature = "viewer"))]
fn play_says_how_to_get_a_window() {
    Sandbox::new()
        .run("play")
        .exits(2)
        .says("--features viewer");
}
