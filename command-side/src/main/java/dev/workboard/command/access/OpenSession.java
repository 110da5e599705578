package dev.workboard.command.access;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.KeyEvent;
import dev.workboard.domain.access.Scope;
import dev.workboard.table.KeyTable;
import java.util.List;

/** Records a person's sign-in as a key that expires. Its name has a colon, which no key that an admin issues can have. */
public record OpenSession(String person, List<Scope> scopes, long expiresAt, String id, SecretHash hash)
        implements Command<AccessKey> {
    @Override
    public AccessKey run(Call call) {
        AccessKey key = requireNonNull(call.write(
                AccessKey.STREAM,
                "session:" + id,
                List.of(new KeyEvent.KeyIssued(null, scopes), new KeyEvent.PersonSignedIn(person, expiresAt))));
        call.keys().put(new KeyTable.Stored(key, id, hash));
        return key;
    }
}
