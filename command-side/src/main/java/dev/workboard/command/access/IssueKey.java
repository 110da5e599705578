package dev.workboard.command.access;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.KeyEvent;
import dev.workboard.domain.access.KeyEvent.KeyIssued;
import dev.workboard.domain.access.Scope;
import dev.workboard.table.KeyTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Records a new key, of which it is given only the hash. */
public record IssueKey(
        String name,
        @Nullable String agentId,
        List<Scope> scopes,
        @Nullable List<String> boards,
        @Nullable List<String> runnerAgents,
        boolean checks,
        String id,
        SecretHash hash)
        implements Command<AccessKey> {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,63}");

    @Override
    public AccessKey run(Call call) {
        if (!NAME.matcher(name).matches() || AccessKey.RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
            throw Refusal.invalid(
                    "name",
                    "A key's name is up to 64 ASCII letters, digits and . _ @ -, and cannot be the owner's or front mode's.");
        }
        if ((agentId == null ? 0 : 1) + (scopes.isEmpty() ? 0 : 1) + (runnerAgents == null ? 0 : 1) != 1) {
            throw new Refusal(
                    Refusal.Reason.CONFLICTING_PARAMETERS,
                    "A key is an agent's, has scopes, or is a runner's. Give one of the three.");
        }
        if (call.find(AccessKey.STREAM, name) != null) {
            throw new Refusal(
                    Refusal.Reason.KEY_EXISTS,
                    "There is already a key named " + name + ". Revoke it first, or choose another name.");
        }
        List<KeyEvent> events = new ArrayList<>(List.of(new KeyIssued(agentId, scopes)));
        if (boards != null) {
            events.add(new KeyEvent.KeyLimitedToBoards(boards));
        }
        if (runnerAgents != null) {
            events.add(new KeyEvent.RunnerAdmitted(runnerAgents));
        }
        if (checks) {
            events.add(new KeyEvent.RunnerAdmittedToChecks());
        }
        AccessKey key = requireNonNull(call.write(AccessKey.STREAM, name, events));
        call.keys().put(new KeyTable.Stored(key, id, hash));
        return key;
    }
}
