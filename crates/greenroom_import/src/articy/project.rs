//! Everything in an export, indexed.

use std::collections::{BTreeMap, HashMap};

use greenroom_story::source::{Checks, FileId, Span};
use greenroom_story::{Diagnostic, StoryBuilder, Suggester, Value as FactValue};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::export::{Export, offset, parse};
use super::object::{Id, Link, Object, Pin, Role, items, pins, text};
use super::script::Type;
use super::texts::{Texts, Translations};
use crate::SourceFile;

/// Draft 3 has all of these in one file, and draft X one in each.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct Part<'a> {
    global_variables: Value,
    object_definitions: Value,
    script_methods: Value,
    #[serde(borrow)]
    packages: Vec<Package<'a>>,
    #[serde(borrow)]
    objects: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", default)]
struct Package<'a> {
    #[serde(borrow)]
    models: Vec<&'a RawValue>,
}

pub(super) struct Method {
    pub parameters: Vec<Type>,
    pub returns: Type,
}

/// A pin, by its owner and its place among the owner's pins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Input(usize, usize),
    Output(usize, usize),
}

pub(super) struct Project<'a> {
    pub export: &'a Export,
    pub texts: Texts,
    pub objects: Vec<Object>,
    pub variables: BTreeMap<String, Type>,
    /// Each with its overloads.
    pub methods: HashMap<String, Vec<Method>>,
    pub suggester: Suggester,
    by_id: HashMap<Id, usize>,
    by_name: HashMap<String, usize>,
    pins: HashMap<Id, Place>,
    definitions: HashMap<String, Value>,
}

impl<'a> Project<'a> {
    pub fn read(
        export: &'a Export,
        texts: Texts,
        builder: &mut StoryBuilder,
    ) -> Result<Self, Diagnostic> {
        let mut project = Self {
            export,
            texts,
            objects: Vec::new(),
            variables: BTreeMap::new(),
            methods: HashMap::new(),
            suggester: Suggester::default(),
            by_id: HashMap::new(),
            by_name: HashMap::new(),
            pins: HashMap::new(),
            definitions: HashMap::new(),
        };
        // The export lists its declarations before its objects.
        for file in &export.parts {
            let id = builder.add_file(&file.path, file.text.clone(), Checks::Generated);
            let part: Part = parse(file, &file.text)?;
            project.declare_variables(&part.global_variables, file, id, builder);
            project.read_methods(&part.script_methods);
            let definitions = items(&part.object_definitions).iter();
            project
                .definitions
                .extend(definitions.map(|found| (text(&found["Type"]).to_owned(), found.clone())));
            let models = part.packages.iter().flat_map(|package| &package.models);
            for model in models.chain(&part.objects) {
                project.read_object(model.get(), file, id, builder)?;
            }
        }
        Ok(project)
    }

    fn declare_variables(
        &mut self,
        sets: &Value,
        file: &SourceFile,
        id: FileId,
        builder: &mut StoryBuilder,
    ) {
        let mut searched = 0;
        for set in items(sets) {
            for variable in items(&set["Variables"]) {
                let own = text(&variable["Variable"]);
                let name = format!("{}.{own}", text(&set["Namespace"]));
                let found = file.text[searched..].find(&format!("\"{own}\""));
                searched = found.map_or(file.text.len(), |found| searched + found + 1);
                let span = id.span(searched..searched + own.len());
                let kind = Type::named(text(&variable["Type"])).unwrap_or(Type::Text);
                let typed = match &variable["Value"] {
                    Value::String(typed) => typed.clone(),
                    Value::Null => kind.value_type().default_value().to_string(),
                    other => other.to_string(),
                };
                let value = FactValue::from(&*typed).convert(kind.value_type());
                if value.is_none() {
                    let message = format!("`{name}` starts as \"{typed}\", which is not {kind}");
                    let error = Diagnostic::error("articy-export", message);
                    builder.report(span, error.with_remedy("correct its default in articy"));
                }
                let value = value.unwrap_or_else(|| kind.value_type().default_value());
                builder.declare_fact(&name, value, span);
                self.variables.insert(name, kind);
            }
        }
    }

    fn read_methods(&mut self, methods: &Value) {
        let kind = |name: &Value| Type::named(text(name)).unwrap_or(Type::Object);
        for method in items(methods) {
            let parameters = items(&method["Parameters"]).iter();
            let signature = Method {
                parameters: parameters.map(|one| kind(&one["Type"])).collect(),
                returns: kind(&method["ReturnType"]),
            };
            let name = text(&method["Name"]).to_owned();
            let overloads = self.methods.entry(name).or_default();
            if overloads
                .iter()
                .all(|known| known.parameters != signature.parameters)
            {
                overloads.push(signature);
            }
        }
    }

    fn read_object(
        &mut self,
        json: &str,
        file: &SourceFile,
        file_id: FileId,
        builder: &mut StoryBuilder,
    ) -> Result<(), Diagnostic> {
        let mut model: serde_json::Map<String, Value> = parse(file, json)?;
        let mut take = |key: &str| model.remove(key).unwrap_or_default();
        let (type_name, mut properties, template) =
            (take("Type"), take("Properties"), take("Template"));
        let technical = text(&properties["TechnicalName"]).to_owned();
        let start = offset(file, json)
            + json
                .find(&format!("\"{technical}\""))
                .map_or(0, |at| at + 1);
        let span: Span = file_id.span(start..start + technical.len());
        let ids = (
            Id::of(&properties["Id"]),
            pins(&properties["InputPins"]),
            pins(&properties["OutputPins"]),
        );
        let (Some(id), Some(inputs), Some(outputs)) = ids else {
            let message = format!("`{technical}` or one of its pins has no id");
            let error = Diagnostic::error("articy-export", message);
            builder.report(
                span,
                error.with_remedy("export it again, with every property"),
            );
            return Ok(());
        };
        // An object is exported with each package that it is in.
        if self.by_id.contains_key(&id) {
            return Ok(());
        }
        if let Some(properties) = properties.as_object_mut() {
            properties.retain(|_, value| !value.is_object() && !value.is_array());
        }
        let class = self.class_of(text(&type_name));
        let object = Object {
            id,
            name: match technical.as_str() {
                "" => id.to_string(),
                taken if self.by_name.contains_key(taken) => format!("{taken}_{id}"),
                free => free.to_owned(),
            },
            type_name: text(&type_name).to_owned(),
            role: Role::of_class(&class),
            class,
            properties,
            template,
            inputs,
            outputs,
            span,
        };
        if let Some(&first) = self
            .by_name
            .get(&technical)
            .filter(|_| object.role != Role::Data)
        {
            let first = &self.objects[first];
            let message = format!("{object} has been renamed, because {first} has its name");
            let warning = Diagnostic::warning("articy-name", message);
            builder.report(
                span,
                warning.with_remedy("give it a technical name of its own"),
            );
        }
        self.add(object);
        Ok(())
    }

    fn add(&mut self, object: Object) {
        let index = self.objects.len();
        self.by_id.insert(object.id, index);
        self.by_name.insert(object.name.clone(), index);
        if object.role != Role::Data {
            let inputs = object.inputs.iter().zip(0..);
            let outputs = object.outputs.iter().zip(0..);
            self.pins
                .extend(inputs.map(|(pin, nth)| (pin.id, Place::Input(index, nth))));
            self.pins
                .extend(outputs.map(|(pin, nth)| (pin.id, Place::Output(index, nth))));
        }
        self.objects.push(object);
    }

    fn class_of(&self, type_name: &str) -> String {
        let class = self
            .definitions
            .get(type_name)
            .and_then(|found| found["Class"].as_str().or(found["InheritsFrom"].as_str()));
        class.unwrap_or(type_name).to_owned()
    }

    pub fn with_id(&self, id: Option<Id>) -> Option<usize> {
        self.by_id.get(&id?).copied()
    }

    /// The object with this technical name or id.
    pub fn find(&self, name: &str) -> Option<usize> {
        let named = self.by_name.get(name).copied();
        named.or_else(|| self.with_id(Id::parse(name)))
    }

    pub fn speaker_of(&self, object: &Object) -> Option<usize> {
        self.with_id(Id::of(&object.properties["Speaker"]))
    }

    /// The pin that a link leads to, if it was exported.
    pub fn follow(&self, link: Link) -> Option<Place> {
        let first_input = || {
            let object = self.with_id(link.object)?;
            self.pins.get(&self.objects[object].inputs.first()?.id)
        };
        link.pin
            .and_then(|pin| self.pins.get(&pin))
            .or_else(first_input)
            .copied()
    }

    pub fn pin(&self, place: Place) -> &Pin {
        match place {
            Place::Input(object, nth) => &self.objects[object].inputs[nth],
            Place::Output(object, nth) => &self.objects[object].outputs[nth],
        }
    }

    /// The type that the object's template gives `Feature.Property`.
    pub fn declared_type(&self, object: &Object, path: &str) -> Option<&str> {
        let (feature, name) = path.split_once('.')?;
        let features = items(&self.definitions.get(&object.type_name)?["Template"]["Features"]);
        let feature = features
            .iter()
            .find(|one| one["TechnicalName"] == feature)?;
        let mut properties = items(&feature["Properties"]).iter();
        properties.find(|one| one["Property"] == name)?["Type"].as_str()
    }

    /// The name of the drop-down list's entry that has this value.
    pub fn case_name(&self, enum_name: &str, value: &Value) -> Option<&str> {
        let mut cases = self.definitions.get(enum_name)?["Values"]
            .as_object()?
            .iter();
        cases
            .find(|(_, case)| *case == value)
            .map(|(name, _)| &**name)
    }

    /// Whether a property holds a localisation key for which the export has no text.
    pub fn is_unresolved(&self, object: &Object, path: &str) -> bool {
        let held = object.property(path).map_or("", text);
        let own = held.strip_prefix(text(&object.properties["TechnicalName"]));
        self.export.is_localised
            && !self.texts.by_key.contains_key(held)
            && own.is_some_and(|rest| rest.starts_with('.') && !rest.contains(char::is_whitespace))
    }

    /// A text property in each language that has it.
    pub fn translations(&self, object: &Object, path: &str) -> Translations {
        let held = object.property(path).map_or("", text);
        match self.texts.by_key.get(held) {
            Some(translations) => translations.clone(),
            None if held.trim().is_empty() || self.is_unresolved(object, path) => {
                Translations::new()
            }
            None => Translations::from([(None, held.to_owned())]),
        }
    }

    /// A text property in the export's own language, or else in any.
    pub fn original(&self, object: &Object, path: &str) -> Option<String> {
        let mut translations = self.translations(object, path);
        let own = translations.remove(&self.texts.primary);
        own.or_else(|| translations.into_values().next())
    }

    /// A property as scripts see it. A reference is the name of what it refers to.
    pub fn value(&self, object: &Object, path: &str) -> Option<(FactValue, Type)> {
        let held = object.property(path)?;
        let declared = self.declared_type(object, path).and_then(Type::named);
        let is_reference =
            declared == Some(Type::Object) || ["Speaker", "Parent", "Target"].contains(&path);
        Some(match held {
            _ if is_reference => {
                let target = self.with_id(Id::of(held));
                (
                    target
                        .map_or("", |target| &self.objects[target].name)
                        .into(),
                    Type::Object,
                )
            }
            Value::Bool(value) => ((*value).into(), Type::Bool),
            Value::Number(number) => {
                let is_whole = declared.map_or(!number.is_f64(), |kind| kind == Type::Whole);
                (
                    number.as_f64()?.into(),
                    if is_whole {
                        Type::Whole
                    } else {
                        Type::Fraction
                    },
                )
            }
            Value::String(_) => (
                self.original(object, path).unwrap_or_default().into(),
                Type::Text,
            ),
            Value::Null => (declared?.value_type().default_value(), declared?),
            Value::Array(_) | Value::Object(_) => return None,
        })
    }
}
