//! Repairs for templates, which Visual C++ reads only when they are used.

use itertools::Itertools;
use lab_kit::Text;

use super::super::draft::RENAMED;
use super::{Diagnostic, Edit, Habit, Repair, Scene};
use crate::regex;
use crate::source::code;
use crate::source::layout::{Block, Kind, Layout, Member};

/// A function that is never defined, so that linking fails if a template whose body we removed is
/// actually used.
pub(in crate::build::c) const NEVER_DEFINED: &str = "cardlab_never_defined";

/// Inheritance deeper than this must be a cycle.
const MOST_BASES: usize = 8;

const MEMBER_OF_BASE: Text = Text::new(
    "a template base's member without this->",
    "使用模板基类的成员时未写 this->",
);
const UNUSED_TEMPLATE: Text = Text::new(
    "an error in a template that is never used",
    "未被用到的模板中有错误",
);
const SHADOWED_PARAMETER: Text =
    Text::new("a template parameter's name used twice", "模板参数重名");
const FRIEND: Text = Text::new(
    "a template's friend declared without template",
    "模板的友元声明未写 template",
);

/// Standard C++ does not look up names in a base class that depends on the template's parameters.
/// So each such class gets `using` declarations for the members that it inherits.
pub(super) fn members_of_base(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let site = scene.site(error)?;
    let (mut edits, mut explains_error) = (Vec::new(), false);
    for (file, layout) in scene.files() {
        for class in layout.blocks_of(Kind::Class) {
            let mut known = layout
                .members(class)
                .into_iter()
                .map(|it| it.name)
                .collect_vec();
            let mut usings = String::new();
            for (base, name) in template_bases(layout.head(class)) {
                for member in inherited(scene, name, MOST_BASES) {
                    if !known.contains(&member.name) {
                        explains_error |= code::has_word(site.code(), &member.name);
                        let keyword = if member.is_type { "typename " } else { "" };
                        usings += &format!("using {keyword}{base}::{}; ", member.name);
                        known.push(member.name);
                    }
                }
            }
            if !usings.is_empty() {
                let access = if layout.is_struct(class) {
                    ""
                } else {
                    "private: "
                };
                edits.push(Edit::insert(
                    file,
                    class.body.start,
                    format!("public: {usings}{access}"),
                ));
            }
        }
    }
    let is_in_template = template_function(site.layout, site.offset).is_some()
        || site
            .layout
            .around(site.offset)
            .any(|it| is_template(site.layout, it));
    (explains_error && is_in_template)
        .then(|| Repair::editing(Habit::Extension(MEMBER_OF_BASE), edits))?
}

/// Each base such as `List<T>` in the head of a class template, and its name alone.
fn template_bases(head: &str) -> impl Iterator<Item = (&str, &str)> {
    let base = regex!(
        r"[:,](?:\s*(?:public|protected|private|virtual)\b)*\s*((\w+)\s*<(?:[^<>]|<[^<>]*>)*>)"
    );
    let head = if code::has_word(head, "template") {
        head
    } else {
        ""
    };
    base.captures_iter(head).map(|found| {
        let (_, [base, name]) = found.extract();
        (base, name)
    })
}

/// The members that a class inherits from the student's class of this `name`.
fn inherited(scene: &Scene, name: &str, most_bases: usize) -> Vec<Member> {
    let found = scene.files().find_map(|(_, layout)| {
        let mut classes = layout.blocks_of(Kind::Class);
        Some((layout, classes.find(|it| layout.class_name(it) == name)?))
    });
    let Some((layout, class)) = found.filter(|_| most_bases > 0) else {
        return Vec::new();
    };
    let mut members = layout.members(class);
    for (_, base) in template_bases(layout.head(class)).filter(|(_, base)| *base != name) {
        members.extend(inherited(scene, base, most_bases - 1));
    }
    // One private overload makes a `using` of that name an error.
    let private = members.iter().filter(|it| it.is_private);
    let private = private.map(|it| it.name.clone()).collect_vec();
    members.retain(|it| !private.contains(&it.name));
    members
}

/// `template <class T> friend class List;` inside another template with a `T`.
pub(super) fn shadowed_parameter(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    if !regex!("shadows template param").is_match(&error.text) {
        return None;
    }
    let (site, name) = (scene.site(error)?, error.name()?);
    let (head, body) = site
        .layout
        .heads()
        .find(|(head, _)| head.contains(&site.offset))?;
    let inner = &site.layout.code[head.start..body.unwrap_or(head).end];
    let rename =
        |it: std::ops::Range<usize>| Edit::insert(site.file, head.start + it.start, RENAMED);
    let edits = code::places_of(inner, name).map(rename).collect();
    Repair::editing(Habit::Extension(SHADOWED_PARAMETER), edits)
}

/// In Visual C++ 6, `friend void f(List<T> &);` in a template means the function template `f`. In
/// standard C++ it is a plain function, which the linker then cannot find.
pub(super) fn friend_without_template(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let symbol = code::without_spaces(&error.text);
    let mut edits = Vec::new();
    for (file, layout) in scene.files().filter(|_| error.is_undefined_reference()) {
        for head in &layout.declarations {
            let text = &layout.code[head.clone()];
            let friend = code::places_of(text, "friend").next();
            let is_missed = (layout.function(head))
                .is_some_and(|it| symbol.contains(&format!("'{}(", it.name)));
            let class = layout
                .class_around(head.start)
                .map_or("", |it| layout.head(it));
            let template = regex!(r"\btemplate\s*<[^<>=]*>").find(class);
            if let Some((friend, template)) = friend.zip(template)
                && is_missed
                && !code::has_word(text, "template")
            {
                // This shadows the class's parameters, and the next run repairs that.
                edits.push(Edit::insert(
                    file,
                    head.start + friend.start,
                    template.as_str(),
                ));
            }
        }
    }
    Repair::editing(Habit::Extension(FRIEND), edits)
}

/// Takes out the body of the function template that has the error. If the program uses that
/// function, it then cannot be linked.
pub(super) fn unused_body(scene: &Scene, error: &Diagnostic) -> Option<Repair> {
    let site = scene.site(error)?;
    let function = template_function(site.layout, site.offset)?;
    let is_closed = function.body.end < site.layout.code.len();
    let body = format!("void {NEVER_DEFINED}(); {NEVER_DEFINED}();");
    let is_new = !site.layout.code[function.body.clone()].contains(NEVER_DEFINED);
    let edit = (is_closed && is_new).then(|| Edit::new(site.file, function.body.clone(), body));
    Repair::editing(Habit::Extension(UNUSED_TEMPLATE), Vec::from_iter(edit))
}

/// The function around `offset`, if it is a template or is in one.
fn template_function(layout: &Layout, offset: usize) -> Option<&Block> {
    let function = layout.around(offset).find(|it| it.kind == Kind::Function)?;
    let mut around = layout.around(function.body.start);
    around.any(|it| is_template(layout, it)).then_some(function)
}

fn is_template(layout: &Layout, block: &Block) -> bool {
    code::has_word(layout.head(block), "template")
}
