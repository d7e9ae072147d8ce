// Repair: Both sides mean the same `size`, so the field is not set. Assign to `this.size`.
public class MissingThis {
    int size;

    MissingThis(int size) {
        size = size;
    }

    public static void main(String[] args) {
        assert new MissingThis(3).size == 3;
    }
}
