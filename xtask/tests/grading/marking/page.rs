//! An evening of marking, by keyboard.

use lab_course::Language;
use serde_json::json;

use super::{Marking, class};
use crate::browser::lacks_browser;
use crate::chromium::{Browser, Outcome};
use crate::support::{TestDir, lacks};

fn marks_the_first_student(browser: &mut Browser) -> Outcome {
    browser.sees("#work h2", "张三")?;
    browser.keys("ArrowDown ArrowDown Enter j n k Enter")?;
    browser.sees(
        "[data-number='2'] + .notes [data-state=saved] textarea",
        "jnk",
    )?;

    browser.keys("m 1 1 Enter")?;
    browser.sees("[data-state=held]:focus-within .problem", "10")?;
    browser.value("document.activeElement.select()")?;
    browser.keys("4 / 5 Enter 1 0 Enter")?;
    browser.sees("#total", "96")?;

    // The Enter that ends a composition only chooses the word.
    let composing = json!({"text": "hao", "selectionStart": 3, "selectionEnd": 3});
    browser.call("Input.imeSetComposition", composing)?;
    let enter = json!({"type": "rawKeyDown", "key": "Enter", "modifiers": 2});
    browser.call("Input.dispatchKeyEvent", enter)?;
    browser.call("Input.insertText", json!({"text": "思路清楚"}))?;
    browser.sees(".overall[data-state=changed] :focus", "思路清楚")?;
    browser.keys("Ctrl+Enter")?;
    browser.sees("#work h2", "<b>李四")?;
    browser.sees("#progress", "1 / 3")
}

fn reads_the_second_students_work_and_runs_none_of_it(browser: &mut Browser) -> Outcome {
    browser.sees("#rubric [data-step]:focus", "")?;
    browser.sees(".line", "<script>")?;
    browser.keys("Escape d")?;
    browser.sees(".questions button", ".c:")?;
    browser.keys("r")?;
    let report = "document.querySelector('iframe')?.contentDocument";
    browser.wait_until(&format!(
        "{report}?.readyState == 'complete' && {report}.body.innerText.includes('My report')"
    ))?;
    assert_eq!(browser.value("'ran' in window")?, false);

    browser.keys("c")?;
    browser.sees("#phrases li", "思路清楚")?;
    browser.keys("ArrowDown Enter Enter")?;
    browser.sees(".overall[data-state=saved] textarea", "思路清楚")
}

fn keeps_half_a_mark_and_does_not_count_it(browser: &mut Browser, address: &str) -> Outcome {
    browser.keys("m 7")?;
    browser.change_tab()?;
    browser.open(address)?;
    browser.sees("[data-state=held] input", "7")?;
    browser.sees("#unsaved", "设计")?;
    browser.focus("[data-state=held] input")?;
    browser.keys("Enter")?;
    browser.sees("[data-state=saved] input", "7")
}

fn notices_an_edit_of_the_sheet(browser: &mut Browser, folder: &TestDir) -> Outcome {
    browser.sees("[data-item='报告/测试'] :focus", "")?;
    browser.keys("5")?;
    folder.write(
        "grades/adjustments.csv",
        "student,item,score,reason\n2402,报告/测试,3,",
    );
    browser.sees("#total", "68")?;
    browser.keys("Enter")?;
    browser.sees("[data-state=held]:focus-within .problem", "“3”")?;
    // Leaving the box must not have saved it after all.
    browser.sees("#unsaved", "测试")?;
    assert!(!folder.read("grades/marking.toml").contains("sheet_mark"));
    browser.keys("Enter")?;
    browser.sees("#total", "72")
}

fn gives_an_upload_to_its_owner(browser: &mut Browser) -> Outcome {
    browser.sees("#work h2", "王五")?;
    browser.keys("a")?;
    browser.sees(".case", "new folder")?;
    browser.focus(".case select")?;
    browser.keys("2")?;
    browser.focus(".case [type=submit]")?;
    browser.keys("Enter")?;
    browser.wait_until("!document.querySelector('.case select')")?;
    browser.keys("/ 王 Enter")?;
    browser.sees("[role=tab]", "Double 100")
}

fn sees_two_similar_programs_side_by_side(browser: &mut Browser) -> Outcome {
    browser.sees("[role=tab]:nth-child(2)", "相似程序")?;
    browser.keys("2")?;
    browser.sees(".documents button", "2401-张三")?;
    browser.wait_until(
        "document.querySelector('iframe').contentDocument.querySelector('mark') != null",
    )
}

fn hears_an_appeal(browser: &mut Browser) -> Outcome {
    browser.keys("/ 2 4 0 1 Enter")?;
    browser.sees("#work h2", "张三")?;
    browser.focus("[data-item='报告/设计'] .more")?;
    browser.keys("Enter")?;
    browser.value("document.querySelector('[name=appeal]').click()")?;
    browser.keys("9 Enter 漏 看 Enter")?;
    browser.sees(".history li:nth-child(1)", "4/5")?;
    browser.sees(".history li:nth-child(2)", "9 复核 漏看")?;
    browser.sees("#total", "总评 98")
}

#[test]
fn a_class_is_marked_in_a_browser_in_each_language() -> Outcome {
    if lacks(Language::C) || lacks_browser() {
        return Ok(());
    }
    let folder = class();
    let mut browser = Browser::start(&folder.path().join("profile"))?;
    let marking = Marking::start(&folder, "en");
    browser.open(&marking.address)?;
    marks_the_first_student(&mut browser)?;
    reads_the_second_students_work_and_runs_none_of_it(&mut browser)?;
    keeps_half_a_mark_and_does_not_count_it(&mut browser, &marking.address)?;
    notices_an_edit_of_the_sheet(&mut browser, &folder)?;

    drop(marking);
    browser.keys("Escape c 好 Enter")?;
    browser.sees(".overall .problem", "nothing can be saved")?;

    let marking = Marking::start(&folder, "zh");
    browser.change_tab()?;
    browser.open(&marking.address)?;
    gives_an_upload_to_its_owner(&mut browser)?;
    sees_two_similar_programs_side_by_side(&mut browser)?;
    hears_an_appeal(&mut browser)?;
    browser.sees("#activity", "成绩文件已是最新")?;
    let first = &folder.gradebook()["students"][0];
    assert_eq!(first["score"], 98.0);
    assert_eq!(first["instructor_comment"], "思路清楚");
    assert_eq!(first["line_comments"][0]["code"], "int main(void) {");

    browser.focus("#finish")?;
    browser.keys("Enter")?;
    browser.sees("#finished", "评分已全部保存")
}
