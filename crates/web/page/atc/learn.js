// The lessons.

import { question, useAnswer } from "../model/answers.js";
import { Entry } from "../model/entered.js";
import { goTo } from "../model/place.js";
import { choices } from "../ui/controls.js";
import { button, focusNext, h } from "../ui/dom.js";
import { sentences } from "../ui/form.js";
import { untilAnswered } from "../ui/working.js";
import { useEffect } from "../vendor/preact.js";
import { LISTS, state } from "./state.js";
import { Tower } from "./tower.js";

/** @import { AtcLesson } from "../../types/questions.js" */

/** @type {Entry<{lesson?: string, keys?: string, tries?: number, passed?: Record<string, boolean>} | undefined>} */
const course = new Entry("atc/course");

/** @param {string} lesson */
function begin(lesson) {
  course.amend({ ...course.value, lesson, keys: "", tries: (course.value?.tries ?? 0) + 1 });
}

/** @param {{lesson: AtcLesson, next: AtcLesson | undefined}} props */
function Lesson({ lesson, next }) {
  const request = { lesson: lesson.name, layout: state.value?.layout };
  const outcome = useAnswer(question("atc/play", { ...request, keys: course.value?.keys }));
  const played = outcome.latest;
  useEffect(() => {
    if (played?.is_passed) course.at("passed", lesson.name).amend(true);
    if (played?.verdict) focusNext(() => document.querySelector(".briefing button"));
  }, [played?.verdict]);
  if (!played) return untilAnswered(outcome);
  const onward = next
    ? button("Next lesson", () => begin(next.name), "primary")
    : button("Play a game", () => goTo("atc", "play"), "primary");
  const again = button(played.verdict ? "Try again" : "Start again", () => begin(lesson.name));
  return [
    h(
      "section",
      "card briefing",
      h("div", "heading", h("h2", {}, lesson.title), h("div", "row", played.is_passed && onward, again)),
      h("p", {}, sentences({ message: lesson.briefing })),
    ),
    h(Tower, { request, keys: course.at("keys"), played, kind: "lesson" }),
  ];
}

export function Learn() {
  const listed = useAnswer(LISTS);
  const lessons = listed.answer?.lessons;
  if (!lessons) return untilAnswered(listed);
  const { lesson: name, passed = {}, tries } = course.value ?? {};
  const at = Math.max(
    0,
    lessons.findIndex((it) => it.name === name),
  );
  /** @type {[string, string][]} */
  const options = lessons.map((it, index) => [it.name, `${index + 1}${passed[it.name] ? " ✓" : ""}`]);
  return [
    h("div", "row", choices("Lesson", options, lessons[at].name, begin)),
    h(Lesson, { lesson: lessons[at], next: lessons[at + 1], key: tries }),
  ];
}
