package dev.workboard.delivery.gate;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.delivery.git.Clone;
import dev.workboard.delivery.git.Packs;
import dev.workboard.domain.card.Card;
import dev.workboard.table.RunnerRunTable.Code;
import dev.workboard.workers.fleet.CodeExchange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Gives runners their code from this node's clones, and puts their work into the cards' folders. */
public record RunnerCode(Repositories repositories, ChangeFolders folders) implements CodeExchange {
    @Override
    public Code lend(String repository, Card card) throws IOException {
        return folders.lend(repository, card);
    }

    @Override
    public List<String> pack(Code code, List<String> known, Path file) throws IOException {
        Packs packs = new Packs(repositories.open(code.repository()).copy());
        packs.write(file, code.commit(), known);
        return packs.shallow();
    }

    @Override
    public void takeBack(RunClaim run, Code code, String commit, Path pack) throws IOException {
        Clone clone = repositories.open(code.repository()).copy();
        if (!clone.has(code.base())) {
            repositories.fetch(code.repository());
        }
        new Packs(clone).admit(pack, commit, code.base());
        folders.takeBack(run, code, commit);
    }
}
