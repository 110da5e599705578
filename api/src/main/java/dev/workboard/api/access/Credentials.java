package dev.workboard.api.access;

import dev.workboard.api.config.Settings;
import dev.workboard.api.wire.Failure;
import dev.workboard.domain.Actor;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.workspace.WorkspaceAccess;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a token into a caller. */
public final class Credentials {
    private static final String OWNER = "gateway-owner";
    private static final String OWNER_KEY = "owner";

    private final SecretHash ownerToken;
    private final Settings settings;

    public Credentials(String ownerToken, Settings settings) {
        this.ownerToken = SecretHash.of(ownerToken, newSecret());
        this.settings = settings;
    }

    public static String newSecret() {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** A caller of methods, with the scopes that it asks for. */
    public Caller operator(@Nullable String token, Set<Scope> wanted) {
        verify(token);
        WorkspaceAccess access =
                wanted.contains(Scope.ADMIN) ? WorkspaceAccess.UNRESTRICTED : settings.agentWorkspaces();
        return new Caller(new Actor(Actor.Type.OPERATOR, OWNER, OWNER_KEY), wanted, access);
    }

    /** A caller of tools. */
    public Caller agent(@Nullable String token, String agentId) {
        verify(token);
        Settings.Agent agent = settings.agent(agentId);
        WorkspaceAccess access =
                Boolean.TRUE.equals(agent.confined()) ? agent.ownWorkspace() : WorkspaceAccess.UNRESTRICTED;
        return new Caller(new Actor(Actor.Type.AGENT, agentId, OWNER_KEY), Set.of(Scope.WRITE), access);
    }

    public void verify(@Nullable String token) {
        if (token == null || !ownerToken.matches(token)) {
            throw Failure.unauthorized(token != null).rejection();
        }
    }
}
