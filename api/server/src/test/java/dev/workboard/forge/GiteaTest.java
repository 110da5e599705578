package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.RestClient;
import dev.workboard.forge.api.Transport;
import dev.workboard.node.config.ForgeSettings;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class GiteaTest extends ForgeSuite {
    @Override
    TestForge newForge() throws IOException {
        return new GiteaRepository();
    }

    @Test
    void theMemberOfATeamThatOnlyReadsIsNoWriter() throws IOException {
        GiteaRepository shared = new GiteaRepository("readers-and-writers");
        for (Map.Entry<String, String> member :
                Map.of("outsider", "read", "reviewer", "write", "bot", "write").entrySet()) {
            HttpResponse<String> made = shared.send(
                    "admin",
                    "POST",
                    "/orgs/readers-and-writers/teams",
                    "name",
                    member.getValue(),
                    "includes_all_repositories",
                    true,
                    "units_map",
                    map(
                            "repo.code",
                            member.getValue(),
                            "repo.pulls",
                            member.getValue(),
                            "repo.issues",
                            member.getValue()));
            assertThat(made.statusCode()).isIn(201, 422);
            long team = shared.call("admin", "GET", "/orgs/readers-and-writers/teams/search?q=" + member.getValue())
                    .at("/data/0/id")
                    .asLong();
            shared.call("admin", "PUT", "/teams/" + team + "/members/" + member.getKey());
        }
        ForgeSettings settings = new ForgeSettings(
                ForgeSettings.Kind.GITEA, shared.api(), shared.ownerAndName(), null, null, null, null);

        try (Transport transport = new Transport(Map.of(), Duration.ofSeconds(30))) {
            Forge asBot = Forge.of(
                    settings, new RestClient(transport, settings, () -> shared.token("bot"), InstantSource.system()));
            assertThat(each(shared.call("bot", "GET", shared.repository() + "/assignees"), "/login"))
                    .contains("outsider");
            assertThat(asBot.mayWrite("outsider")).isFalse();
            assertThat(asBot.mayWrite("reviewer")).isTrue();
            assertThat(asBot.access().caveat()).isNotNull();
        }
    }
}
