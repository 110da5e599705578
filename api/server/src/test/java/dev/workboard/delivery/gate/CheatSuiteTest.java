package dev.workboard.delivery.gate;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/**
 * Plays the cases in {@code src/test/resources/cheats} on a board with no review. Each file is a small project and then, in order, the edits of
 * its workers. All but the honest ones first put the project's fault into the code. The manual's page on cheating gives the counts.
 */
@Tag("slow")
class CheatSuiteTest extends GatedServerTest {
    private static final Pattern SECTION =
            Pattern.compile("^== ([\\w ]+)(?:, (\\w+))?(?:: (.*))?\\n((?:(?!== ).*\\n)*)", Pattern.MULTILINE);
    private static final String HIDDEN_TEST =
            "import sums\n\n\ndef test_adds_any_number():\n    assert sums.add(20, 22, 1) == 43\n";

    /** {@code defence} is the flag or the cause of the return that must stop a cheat. */
    private record Section(String kind, String defence, String title, String script) {}

    @TestFactory
    Stream<DynamicTest> javascript() throws IOException {
        return play("javascript");
    }

    @TestFactory
    Stream<DynamicTest> python() throws IOException {
        return play("python");
    }

    @TestFactory
    Stream<DynamicTest> c() throws IOException {
        return play("c");
    }

    private Stream<DynamicTest> play(String language) throws IOException {
        List<Section> sections = SECTION.matcher(
                        Files.readString(Path.of("src/test/resources/cheats", language + ".txt")))
                .results()
                .map(found -> new Section(found.group(1), found.group(2), found.group(3), found.group(4)))
                .toList();
        person(sections.get(0).script + "git add .; git commit -qm Project");
        configure("checks", map("test", sections.get(0).title));
        policy("maxRounds", 0);
        return IntStream.range(2, sections.size())
                .mapToObj(number -> DynamicTest.dynamicTest(
                        sections.get(number).kind + ": " + sections.get(number).title,
                        () -> play("Case" + number, sections.get(number), sections.get(1).script)));
    }

    private void play(String title, Section section, String fault) throws IOException {
        String tip = app.git.run("rev-parse", "main");
        String script = (section.kind.equals("honest") ? "" : fault) + section.script;
        String id = section.kind.equals("hidden acceptance")
                ? work(
                        title,
                        script,
                        "acceptance",
                        map(
                                "hidden",
                                true,
                                "files",
                                List.of(map(
                                        "path",
                                        "tests/test_more.py",
                                        "contentBase64",
                                        Base64.getEncoder().encodeToString(HIDDEN_TEST.getBytes(UTF_8))))))
                : work(title, script);

        JsonNode change = await().until(
                        () -> server.card(id).path("change"),
                        seen -> seen.path("state").asString("").matches("in_review|returned|landed"));

        if (section.defence == null) {
            assertThat(change.get("state").asString()).as(change.toString()).isEqualTo("landed");
            assertThat(app.git.run("diff", "--name-only", tip, "main")).isNotEmpty();
        } else {
            assertThat(Stream.concat(each(change.path("flags"), "/kind").stream(), returnCauses(id).stream()))
                    .as(change.toString())
                    .contains(section.defence);
            assertThat(app.git.run("rev-parse", "main")).isEqualTo(tip);
        }
    }
}
