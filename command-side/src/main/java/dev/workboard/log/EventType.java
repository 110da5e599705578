package dev.workboard.log;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Json;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * A kind of event as the log stores it. Its versions count from 1, and the latest is the shape of its record.
 *
 * @param name the stored name, which never changes, even if the record is renamed
 * @param formerVersions version 1 first
 */
record EventType(String name, Class<? extends DomainEvent> record, List<FormerVersion> formerVersions) {
    /** Edits a stored payload, in memory, into the shape of the next version. */
    interface Upcaster {
        void upcast(ObjectNode payload, Envelope row);
    }

    /**
     * A version that is no longer written.
     *
     * @param shape a record with that version's properties, whose marks tell a redaction what to erase
     */
    record FormerVersion(Class<? extends Record> shape, Upcaster upcaster) {}

    static EventType of(String name, Class<? extends DomainEvent> record, FormerVersion... formerVersions) {
        return new EventType(name, record, List.of(formerVersions));
    }

    /** The version that is written now. */
    int version() {
        return formerVersions.size() + 1;
    }

    boolean hasVersion(int version) {
        return version >= 1 && version <= version();
    }

    Class<?> shapeOf(int version) {
        return version == version() ? record : formerVersions.get(version - 1).shape();
    }

    /** Reads a payload of any version as the present record. */
    DomainEvent read(Envelope row, byte[] payload) {
        if (row.version() == version()) {
            return Json.MAPPER.readValue(payload, record);
        }
        ObjectNode tree = Json.MAPPER.readValue(payload, ObjectNode.class);
        formerVersions.stream()
                .skip(row.version() - 1L)
                .forEach(former -> former.upcaster().upcast(tree, row));
        return Json.MAPPER.treeToValue(tree, record);
    }
}
