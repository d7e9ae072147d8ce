import module java.base;

final String greeting = "Hello";
int calls;

record Name(String text) {}

String greet(Name name) {
    calls++;
    return greeting + ", " + name.text();
}

void main() {
    Stream.of("Ada", "Alan").map(Name::new).map(this::greet).forEach(IO::println);
    IO.println(calls + " " + getClass().getName() + " " + BigInteger.TWO.pow(70));
}
