import module java.base;

record Item(String name) {}

final List<Item> items = new ArrayList<>();

void main() {
    items.add(new Item(IO.readln()));
    IO.println(Path.of("a") + " " + LocalDate.MIN + Stream.of(BigInteger.ONE).collect(Collectors.toList()));
    Compact self; // error: Cannot find a class named `Compact`
}
