package catalog;

/** A title on sale. */
public record Book(String title, int cents) {
    public boolean matches(String search) {
        return title.toLowerCase().contains(search.toLowerCase());
    }
}
