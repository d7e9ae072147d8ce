package darn.contracts;

import java.util.Iterator;
import java.util.List;

/** One method's contract, and how it has fared. The engine reads these fields. */
final class Tally {
    final String contract;
    final Tally previous;
    final String method;
    final Rule[] rules;
    long passes;
    long violations;
    /** The first violation, and where it was. */
    String complaint;

    Throwable witness;

    Tally(String contract, Tally previous) {
        this.contract = contract;
        this.previous = previous;
        Iterator<String> words = List.of(contract.split("\u001f", -1)).iterator();
        method = words.next();
        rules = Rule.readAll(words);
    }

    void noteViolation(Rule broken, Thread thread) {
        if (violations++ == 0) {
            complaint = "Thread \"" + thread.getName() + "\" broke the contract of " + method + ": " + broken.text + ".";
            witness = new Throwable();
        }
    }
}
