package accounts;

/** Where a customer's parcels go. */
public record Address(String street, String postcode) {
    public Address {
        if (postcode.length() != 5) {
            throw new IllegalArgumentException("A postcode has five digits");
        }
    }
}
