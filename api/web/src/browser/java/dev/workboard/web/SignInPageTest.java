package dev.workboard.web;

import static dev.workboard.testkit.Patience.await;

import com.microsoft.playwright.options.AriaRole;
import dev.workboard.forge.GiteaServer;
import dev.workboard.server.testing.TestServer;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** People sign in through a real provider, which is Gitea's. */
@Tag("slow")
class SignInPageTest extends BrowserTest {
    private GiteaServer gitea;

    private JsonNode post(String path, Map<String, Object> body) throws Exception {
        return JsonMapper.shared()
                .readTree(TestServer.HTTP
                        .send(
                                HttpRequest.newBuilder(URI.create(gitea.url + "/api/v1" + path))
                                        .header("Authorization", "token " + gitea.token("reviewer"))
                                        .header("Content-Type", "application/json")
                                        .POST(HttpRequest.BodyPublishers.ofString(
                                                JsonMapper.shared().writeValueAsString(body)))
                                        .build(),
                                HttpResponse.BodyHandlers.ofString())
                        .body());
    }

    @Test
    void aMemberOfAGroupSignsInActsUnderTheirNameAndSignsOut() throws Exception {
        gitea = GiteaServer.get();
        post("/orgs", Map.of("username", "engineers"));
        JsonNode client = post(
                "/user/applications/oauth2",
                Map.of(
                        "name",
                        "Workboard",
                        "confidential_client",
                        true,
                        "redirect_uris",
                        List.of(server.url() + "/auth/callback")));
        Files.writeString(
                server.folder.settings(),
                "signIn: {issuer: '%s', clientId: %s, clientSecret: %s, groups: {engineers: [write]}}"
                        .formatted(gitea.url, client.get("client_id"), client.get("client_secret")));
        server.call("settings.reload");

        open("/", "");
        button("Sign in with your team's account").waitFor();
        screenshot("sign-in");
        button("Sign in with your team's account").click();
        field("user_name").fill("reviewer");
        field("password").fill("only-on-loopback-1");
        field("password").press("Enter");
        page.locator("#authorize-app").click();

        button("New card").click();
        field("title").fill("Mine");
        button("Create card").click();
        role(AriaRole.LINK, "Open").click();
        button("History").click();
        expectText(".timeline", "reviewer@example.invalid");
        page.keyboard().press("Escape");

        button("Settings").click();
        choose("Sign out");
        await().until(() -> server.call("keys.list").get("keys").isEmpty());
    }
}
