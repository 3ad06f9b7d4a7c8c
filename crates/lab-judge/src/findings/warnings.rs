//! Picks out the compiler's warnings that matter to a beginner, and explains them.
//!
//! Most warnings are about code that works. So a warning is shown only if it is on the list below,
//! and a doubtful one only if the program also fails.

use lab_course::FindingKind;
use lab_kit::{Text, text};

use super::lines::file_index;
use super::reading::function_at;
use super::{Finding, Place, notes};
use crate::{Source, regex};

/// One warning about a line of the student's own.
pub(super) struct Warning {
    pub(super) place: Place,
    /// With plain quotation marks, and the option that controls it at the end.
    text: String,
}

/// How much a warning says about the program.
#[derive(PartialEq)]
enum Weight {
    /// The line is wrong.
    Sure,
    /// Programs that work have such lines too.
    Doubtful,
}

pub(super) fn read(messages: &str) -> Vec<Warning> {
    let warning = |line: &str| {
        let found = regex!(r"^(\S+?):([0-9]+):(?:[0-9]+:)? warning: (.*)").captures(line)?;
        let (file, line) = (file_index(&found[1])?, found[2].parse().ok()?);
        Some(Warning {
            place: Place { file, line },
            text: found[3].replace(['‘', '’'], "'"),
        })
    };
    messages.lines().filter_map(warning).collect()
}

impl Warning {
    fn says(&self, phrase: &str) -> bool {
        self.text.contains(phrase)
    }

    /// The finding, if this is a warning that matters.
    pub(super) fn finding(&self, source: &Source, has_failed: bool) -> Option<Finding> {
        let line = self.place.text(source)?;
        let (weight, Text { en, zh }) =
            self.about_format(line).or_else(|| self.about_code(line))?;
        let message = text!("{en}", "{zh}");
        (weight == Weight::Sure || has_failed)
            .then(|| Finding::new(FindingKind::Warning, source, Some(self.place), message))
    }

    /// The finding, if this says that a function whose result is used may not return one.
    pub(super) fn missing_return(&self, source: &Source) -> Option<Finding> {
        let pattern = regex!("end of non-void|no return statement|does not return a value");
        if !pattern.is_match(&self.text) {
            return None;
        }
        let (name, _) = function_at(source, self.place)?;
        let message = text!(
            "`{name}` reaches its end without a return, so its caller gets an arbitrary value. \
             Every branch must return one, and so must a branch that makes a recursive call.",
            "函数 {name} 执行到末尾也没有遇到 return，调用者得到的值是不确定的。\
             每个分支都要返回一个值，递归调用的分支也不例外。",
        );
        let finding = Finding::new(FindingKind::Warning, source, Some(self.place), message);
        source.uses_result_of(&name).then_some(finding)
    }

    /// The finding, if this says that a variable may have no value.
    pub(super) fn unset_variable(&self, source: &Source) -> Option<Finding> {
        let pattern = regex!(r"'(\w+)[^']*' (?:is|may be) (?:used )?uninitialized");
        let name = &pattern.captures(&self.text)?[1];
        Some(notes::unset(source, self.place, Some(name)))
    }

    fn about_format(&self, line: &str) -> Option<(Weight, Text)> {
        if regex!("expects a matching|more '%' conversions").is_match(&self.text) {
            let advice = Text::new(
                "The format has more % conversions than there are arguments.",
                "格式串中的 % 格式符比后面的参数多。",
            );
            return Some((Weight::Sure, advice));
        }
        let pattern = regex!(r"format .*?type '([^']+)'.* has type '([^']+)'(?: .aka '([^']+)')?");
        let found = pattern.captures(&self.text)?;
        let (wanted, given) = (&found[1], found.get(3).or(found.get(2))?.as_str());
        let is_pointer = |name: &str| name.contains(['*', '[']);
        let is_real = |name: &str| name.contains("double") || name.contains("float");
        let is_number =
            regex!(r"^(?:\s|const|unsigned|signed|char|short|int|long|float|double|\*)+$");
        if line.contains("scanf") && !is_pointer(given) && is_number.is_match(given) {
            let advice = Text::new(
                "scanf needs the address of the variable that it reads into. Put & before it.",
                "scanf 需要的是变量的地址，请在变量前加上 &。",
            );
            return Some((Weight::Sure, advice));
        }
        // Other pairs, such as %d for a size_t, do no harm with small numbers.
        let is_wrong = match (is_pointer(wanted), is_pointer(given)) {
            (true, false) => wanted.contains("char"),
            (false, false) => is_number.is_match(given) && is_real(wanted) != is_real(given),
            (true, true) => is_number.is_match(given) && (is_real(wanted) || is_real(given)),
            (false, true) => false,
        };
        let is_narrow = is_number.is_match(given)
            && (wanted.contains("long") != given.contains("long long")
                && (given.contains("long long") || wanted.contains("long long"))
                || is_pointer(wanted) != is_pointer(given)
                || is_pointer(wanted) && wanted.contains("char") != given.contains("char"));
        let advice = Text::new(
            "A % conversion does not fit the type of its argument. Use %d for an int, %lld for a \
             long long, %lf for a double, %c for a char and %s for a string.",
            "格式符与参数的类型不符。int 用 %d，long long 用 %lld，double 用 %lf，\
             字符用 %c，字符串用 %s。",
        );
        let weight = if is_wrong {
            Weight::Sure
        } else {
            Weight::Doubtful
        };
        (is_wrong || is_narrow).then_some((weight, advice))
    }

    fn about_code(&self, line: &str) -> Option<(Weight, Text)> {
        let (weight, en, zh) = if regex!("assignment (?:used as truth|as a cond)")
            .is_match(&self.text)
        {
            // `while (p = p->next)` and `if (p = find(x))` are what their authors meant.
            let of_constant = regex!(r"[^=!<>]=\s*(?:-?[0-9]+|NULL|nullptr|'.'|true|false)\s*\)");
            let of_variable = regex!(r"\bif\s*\([^()]*[^=!<>]=[^=()]*\)");
            let weight = match of_constant.is_match(line) {
                true => Weight::Sure,
                false => of_variable.is_match(line).then_some(Weight::Doubtful)?,
            };
            (
                weight,
                "This condition assigns with =. To compare, write ==.",
                "这个条件中的 = 是赋值；判断相等应当写 ==。",
            )
        } else if self.says("return-local-addr") || self.says("return-stack-address") {
            (
                Weight::Sure,
                "This returns the address of a local variable, which ends when the function \
                 returns. Allocate the memory with malloc or new, or let the caller provide it.",
                "这里返回了局部变量的地址，而函数返回后该变量就不存在了。\
                 请用 malloc 或 new 申请内存，或由调用者提供存放结果的空间。",
            )
        } else if regex!("comparison (?:with|against a) string literal").is_match(&self.text) {
            (
                Weight::Sure,
                "== compares the addresses of two strings, and not their letters. Use strcmp.",
                "用 == 比较的是两个字符串的地址，而不是内容。请改用 strcmp。",
            )
        } else if self.says("mathematical meaning") {
            (
                Weight::Doubtful,
                "a < b < c does not test a range in C. Write a < b && b < c.",
                "C 语言中不能用 a < b < c 表示范围，应当写成 a < b && b < c。",
            )
        } else if (self.says("empty-body") || self.says("misleading-indentation"))
            && regex!(r"^\s*(?:if|for|while)\s*\(.*\)\s*;\s*\{?\s*$").is_match(line)
            && line.matches(';').count() == if line.contains("for") { 3 } else { 1 }
        {
            (
                Weight::Doubtful,
                "The ; after the parentheses is the whole body of this statement, so the code \
                 below does not belong to it. Remove the ; unless you mean that.",
                "括号后面的分号成了这条语句的全部内容，下面的代码并不受它控制。如非有意，请删去分号。",
            )
        } else if regex!("unused-(?:value|comparison)").is_match(&self.text) && line.contains("==")
        {
            (
                Weight::Doubtful,
                "This compares with == and does nothing with the result. To assign, write =.",
                "这里的 == 只是比较，结果没有被使用；赋值应当写 =。",
            )
        } else if self.says("sizeof-pointer-memaccess") || self.says("sizeof-array-argument") {
            (
                Weight::Doubtful,
                "This sizeof gives the size of a pointer, and not of the array that it points to.",
                "这里的 sizeof 求出的是指针的大小，而不是它所指数组的大小。",
            )
        } else if self.says("unsigned expression") && self.says("always true") {
            (
                Weight::Doubtful,
                "An unsigned number is never below 0, so this condition is always true. Use an int.",
                "无符号数不会小于 0，所以这个条件永远成立。请改用 int。",
            )
        } else if self.says("unused-but-set-parameter") {
            (
                Weight::Doubtful,
                "This function assigns to a parameter, which is only a copy, so its caller sees no \
                 change. Pass the variable's address, or return the new value.",
                "这个函数给形参赋了值，但形参只是副本，调用者的变量不会改变。请传入变量的地址，或返回新的值。",
            )
        } else {
            return None;
        };
        Some((weight, Text::new(en, zh)))
    }
}

#[cfg(test)]
mod tests {
    use lab_kit::Lang;

    use super::*;
    use crate::Language;

    /// The start of the advice for a `warning` about `line`, if the program passes and if it fails.
    fn advice(line: &str, warning: &str) -> [String; 2] {
        let source = Source::of(Language::C, &[("a.c", line)]);
        let warnings = read(&format!("cardlab_0.c:1:5: warning: {warning}"));
        [false, true].map(|has_failed| {
            let finding = warnings[0].finding(&source, has_failed);
            finding.map_or(String::new(), |it| {
                it.message.get(Lang::En)[..12].to_owned()
            })
        })
    }

    #[test]
    fn only_harmful_formats_are_shown() {
        let about = |line, wanted, given| {
            let start = "format ‘%d’ expects argument of type";
            advice(
                line,
                &format!("{start} ‘{wanted}’, but argument 2 has type ‘{given}’"),
            )
        };
        assert_eq!(about("scanf(…)", "int *", "int"), ["scanf needs "; 2]);
        assert_eq!(
            about("scanf(…)", "float *", "double *"),
            ["A % conversi"; 2]
        );
        assert_eq!(
            about("printf(…)", "int", "long long int"),
            ["", "A % conversi"]
        );
        assert_eq!(about("scanf(…)", "char *", "char (*)[20]"), ["", ""]);
        assert_eq!(about("printf(…)", "int", "long unsigned int"), ["", ""]);
    }

    #[test]
    fn an_assignment_that_is_meant_is_left_alone() {
        let about = |line| {
            advice(
                line,
                "suggest parentheses around assignment used as truth value",
            )
        };
        assert_eq!(about("if (p->next = NULL)"), ["This conditi"; 2]);
        assert_eq!(about("if (a[i] = key) {"), ["", "This conditi"]);
        assert_eq!(about("while (p = p->next)"), ["", ""]);
        assert_eq!(about("if (p = find(list, 3))"), ["", ""]);
    }

    #[test]
    fn warnings_about_our_own_headers_are_dropped() {
        assert!(read("cardlab_include/secure.h:3:1: warning: no return statement").is_empty());
    }
}
