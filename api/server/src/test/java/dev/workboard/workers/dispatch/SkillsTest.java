package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.domain.Text;
import dev.workboard.server.testing.ServerTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SkillsTest extends ServerTest {
    @BeforeEach
    void declareSkills() throws IOException {
        Files.writeString(server.folder.settings(), """
            runtime: {command: [sleep, "600"]}
            agents:
              backend: {skills: [java, sql]}
              fullstack: {skills: [Java, sql, css]}
              designer: {skills: [svg]}
            """);
        server.call("settings.reload");
    }

    private String ready(String... skills) {
        return server.create("Work", "status", "ready", "skills", List.of(skills));
    }

    private String owner(String id) {
        return server.card(id).at("/metadata/claim/ownerId").asString("nobody");
    }

    private void assertHeld(String id, Reason reason, String named) {
        JsonNode hold = server.call("cards.explain", "id", id).at("/holds/0");
        assertThat(hold.get("reason").asString()).isEqualTo(Text.word(reason));
        assertThat(hold.get("message").asString()).contains(named);
    }

    @Test
    void anUnassignedCardStartsOnAFreeAgentThatHasAllItsSkills() {
        List<String> cards = List.of(
                ready("cobol", "java"),
                ready("svg", "css"),
                ready("java"),
                ready("JAVA", "sql"),
                ready("java"),
                ready("svg"),
                ready());
        server.call("cards.dispatchWithOptions", "maxStarts", 10);

        assertThat(cards.stream().map(this::owner))
                .containsExactly(
                        "nobody", "nobody", "backend", "fullstack", "nobody", "designer", "workboard-dispatcher");
        assertHeld(cards.get(0), Reason.SKILLS, "cobol");
        assertHeld(cards.get(1), Reason.SKILLS, "css, svg");
        assertHeld(cards.get(4), Reason.OWNER_BUSY, "backend");
        assertThat(server.card(cards.get(2)).has("agentId")).isFalse();
    }

    @Test
    void anAssignedCardWaitsIfItsAgentLacksASkill() {
        String id = server.create("Work", "status", "ready", "skills", "css", "agentId", "backend");
        server.rpc(TOKEN, "cards.start", "id", id).refused(Reason.SKILLS).naming("backend", "css");
    }

    @Test
    void claimNextTakesTheSkillsThatItIsGivenOrElseThoseOfTheSettings() {
        String cobol = ready("cobol");
        String svg = ready("svg");
        String rust = ready("rust");
        assertThat(server.call("cards.claimNext", "ownerId", "a", "skills", "rust,go")
                        .at("/card/id")
                        .asString())
                .isEqualTo(rust);
        assertThat(server.call("cards.claimNext", "ownerId", "backend")
                        .get("reason")
                        .asString())
                .isEqualTo("nothing_ready");
        assertThat(server.call("cards.claimNext", "ownerId", "designer")
                        .at("/card/id")
                        .asString())
                .isEqualTo(svg);
        assertThat(server.call("cards.claimNext", "ownerId", "undeclared")
                        .at("/card/id")
                        .asString())
                .isEqualTo(cobol);
    }
}
