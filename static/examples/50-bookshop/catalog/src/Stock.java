package catalog;

/** Counts the copies of one book. */
public class Stock {
    private int copies;

    public void receive(int count) {
        copies += count;
    }

    public void reserve(int count) {
        if (count > copies) {
            throw new IllegalStateException("Not enough copies are left");
        }
        copies -= count;
    }
}
