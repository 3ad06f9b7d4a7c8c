//! The page and its player in a real Chromium.

use serde_json::json;

use crate::chromium::{Browser, Outcome};
use crate::support::{cardlab, lacks};

/// The numbers of the frames that can be seen.
const SHOWN: &str = "[...document.querySelectorAll('.frame')].flatMap((frame, at) => \
    frame.checkVisibility({visibilityProperty: true}) ? [at + 1] : []).join()";

/// Presses the mouse at one share of an element's width, and lets go at another.
fn drag(browser: &mut Browser, selector: &str, from: f64, to: f64) -> Outcome {
    let element = format!("document.querySelector('.player {selector}')");
    browser.value(&format!("{element}.scrollIntoView({{block: 'center'}})"))?;
    let place = browser.value(&format!("{element}.getBoundingClientRect().toJSON()"))?;
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|it| place[it].as_f64().unwrap_or(0.0));
    for (kind, share) in [
        ("mousePressed", from),
        ("mouseMoved", to),
        ("mouseReleased", to),
    ] {
        let (x, y) = (x + share * width, y + height / 2.0);
        let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
        browser.call("Input.dispatchMouseEvent", event)?;
    }
    Ok(())
}

/// The size in pixels of the smallest text in any figure or frame, as it is shown.
const SMALLEST_TEXT: &str = "Math.min(...[...document.querySelectorAll('svg text')].map((text) => \
    text.getAttribute('font-size') * text.getScreenCTM().a))";

/// How many pixels the page, or the controls of a player, are wider than their room.
const OVERFLOW: &str = "Math.max(...[...document.querySelectorAll('html, .controls, .way-back')] \
    .map((it) => it.scrollWidth - it.clientWidth))";

const MARKED: &str =
    "[...document.querySelectorAll('nav [aria-current]')].map((link) => link.hash).join()";

fn fits_a_phone(browser: &mut Browser) -> Outcome {
    for width in [360, 320] {
        let screen =
            json!({"width": width, "height": 640, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen)?;
        let smallest = browser.value(SMALLEST_TEXT)?;
        assert!(smallest.as_f64() >= Some(8.0), "{smallest} at {width}");
        assert_eq!(browser.value(OVERFLOW)?, 0, "at {width}");
    }

    let next_frames =
        "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
    browser.value("document.getElementById('josephus-ring-analysis').scrollIntoView()")?;
    browser.value(next_frames)?;
    assert_eq!(
        browser.value(MARKED)?,
        "#josephus-ring,#josephus-ring-analysis"
    );
    // The way back is what a finger meets at the bottom of the screen.
    browser.value("document.elementFromPoint(160, 620).click()")?;
    let is_in_view = "(({top, bottom}) => top >= 0 && bottom <= innerHeight)\
        (document.querySelector('nav [href$=analysis]').getBoundingClientRect())";
    assert_eq!(browser.value(is_in_view)?, true);
    Ok(())
}

fn follows_a_dark_theme(browser: &mut Browser) -> Outcome {
    let looks = "[['section', 'backgroundColor'], ['svg', 'filter']].map(([name, property]) => \
        getComputedStyle(document.querySelector(name))[property]).join(' ')";
    for (media, scheme, expected) in [
        ("screen", "light", "rgb(255, 255, 255) none"),
        ("screen", "dark", "rgb(26, 26, 26) invert(0.9)"),
        ("print", "dark", "rgba(0, 0, 0, 0) none"),
    ] {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        let setting = json!({"media": media, "features": features});
        browser.call("Emulation.setEmulatedMedia", setting)?;
        assert_eq!(browser.value(looks)?, expected);
    }
    Ok(())
}

#[test]
fn the_player_steps_and_scrubs_and_gives_way_to_the_still_figure() -> Outcome {
    if lacks(&["chromium"]) {
        return Ok(());
    }
    let home = tempfile::tempdir()?;
    cardlab(home.path(), "report josephus-ring --format html --out .").success();
    let page = format!("file://{}/report.html", home.path().display());
    let mut browser = Browser::start(&home.path().join("profile"))?;
    browser.open(&page)?;
    assert_eq!(browser.value(SHOWN)?, "1");

    let (back, next) = ("button:nth-child(1)", "button:nth-child(3)");
    for (selector, from, to, frame) in [
        (back, 0.5, 0.5, "1"),
        (next, 0.5, 0.5, "2"),
        ("input", 0.15, 0.99, "8"),
        (back, 0.5, 0.5, "7"),
        ("input", 0.43, 0.43, "4"),
    ] {
        drag(&mut browser, selector, from, to)?;
        assert_eq!(browser.value(SHOWN)?, frame, "{selector}");
    }
    for (key, frame) in [
        ("ArrowRight", "5"),
        ("End", "8"),
        ("Home", "1"),
        ("End", "8"),
        ("ArrowLeft", "7"),
    ] {
        browser.press(key)?;
        assert_eq!(browser.value(SHOWN)?, frame, "{key}");
    }
    // Timers fire in order, so the player's comes before this one.
    browser.press(" ")?;
    browser.value("new Promise((done) => setTimeout(done, 1300))")?;
    assert_eq!(browser.value(SHOWN)?, "8");

    fits_a_phone(&mut browser)?;
    follows_a_dark_theme(&mut browser)?;

    let stills = "[...document.querySelectorAll('.picture svg')].filter((it) => it.checkVisibility()).length";
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}))?;
    assert_eq!(
        [browser.value(SHOWN)?, browser.value(stills)?],
        [json!(""), json!(5)]
    );

    let mut without_scripts = Browser::start(&home.path().join("other"))?;
    without_scripts.call(
        "Emulation.setScriptExecutionDisabled",
        json!({"value": true}),
    )?;
    without_scripts.open(&page)?;
    assert_eq!(
        without_scripts.value("document.querySelector('.player').checkVisibility()")?,
        false
    );
    assert_eq!(without_scripts.value(stills)?, 5);
    Ok(())
}
