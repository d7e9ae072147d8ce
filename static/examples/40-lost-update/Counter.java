/** Counts the visits to a web site. */
class Counter {
    private int visits;

    void visit() {
        int seen = visits;
        visits = seen + 1;
    }

    int visits() {
        return visits;
    }
}
