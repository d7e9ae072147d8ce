sealed interface Shape {}

record Circle(double radius) implements Shape {}

record Rectangle(double width, double height) implements Shape {}

double area(Shape shape) {
    return switch (shape) {
        case Circle(double radius) -> Math.PI * radius * radius;
        case Rectangle(double width, double height) -> width * height;
    };
}

void main() {
    for (Shape shape : List.of(new Circle(1), new Rectangle(2, 3))) {
        IO.println("%s covers %.2f".formatted(shape, area(shape)));
    }
}
