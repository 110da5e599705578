package dev.workboard.forge;

import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A new repository on the real Gitea. Workboard's account may write to it, and is no admin. */
final class GiteaRepository extends TestForge {
    private final GiteaServer gitea = GiteaServer.get();
    private final String owner;
    private final String name = "app-" + UUID.randomUUID();
    private final long label;

    GiteaRepository() throws IOException {
        this("admin");
    }

    /** Any other owner than admin is made as an organisation. */
    GiteaRepository(String owner) throws IOException {
        this.owner = owner;
        if (!owner.equals("admin")) {
            call("admin", "POST", "/orgs", "username", owner);
        }
        call(
                "admin",
                "POST",
                owner.equals("admin") ? "/user/repos" : "/orgs/" + owner + "/repos",
                "name",
                name,
                "default_branch",
                "main");
        for (String writer : List.of("bot", "reviewer")) {
            call("admin", "PUT", repository() + "/collaborators/" + writer, "permission", "write");
        }
        label = call("admin", "POST", repository() + "/labels", "name", "workboard", "color", "#336699")
                .get("id")
                .asLong();
        call(
                "admin",
                "POST",
                repository() + "/branch_protections",
                "rule_name",
                "main",
                "enable_push",
                true,
                "enable_push_whitelist",
                true,
                "push_whitelist_usernames",
                List.of("admin"));
    }

    @Override
    String kind() {
        return "gitea";
    }

    @Override
    String api() {
        return gitea.url + "/api/v1";
    }

    @Override
    String ownerAndName() {
        return owner + "/" + name;
    }

    @Override
    String token(String account) {
        return gitea.token(account);
    }

    @Override
    String gitUrl() {
        return gitea.url + "/" + ownerAndName() + ".git";
    }

    @Override
    String adminsGitUrl() {
        return gitUrl().replace("://", "://admin:" + token("admin") + "@");
    }

    @Override
    void protect(int approvals) {
        call(
                "admin",
                "PATCH",
                repository() + "/branch_protections/main",
                "required_approvals",
                approvals,
                "enable_status_check",
                true,
                "status_check_contexts",
                List.of("workboard"));
    }

    @Override
    void allowOnly(String method) {
        call(
                "admin",
                "PATCH",
                repository(),
                "has_pull_requests",
                true,
                "default_merge_style",
                method,
                "allow_squash_merge",
                method.equals("squash"),
                "allow_rebase",
                method.equals("rebase"),
                "allow_merge_commits",
                method.equals("merge"),
                "allow_rebase_explicit",
                false,
                "allow_fast_forward_only_merge",
                false);
    }

    @Override
    JsonNode review(String account, long number, boolean approves, String body, String path, String lineComment) {
        return call(
                account,
                "POST",
                repository() + "/pulls/" + number + "/reviews",
                "event",
                approves ? "APPROVED" : "REQUEST_CHANGES",
                "body",
                body,
                "commit_id",
                head(number),
                "comments",
                path == null ? List.of() : List.of(map("path", path, "new_position", 1, "body", lineComment)));
    }

    @Override
    void mergeByHand(long number) {
        await().until(() -> send("reviewer", "POST", repository() + "/pulls/" + number + "/merge", "Do", "merge")
                        .statusCode()
                == 200);
    }

    @Override
    void setLabel(String account, long issue, boolean present) {
        String labels = repository() + "/issues/" + issue + "/labels";
        if (present) {
            call(account, "POST", labels, "labels", List.of(label));
        } else {
            call(account, "DELETE", labels + "/" + label);
        }
    }
}
