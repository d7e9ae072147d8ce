import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Wall width and height in metres: ");
        double width = in.nextDouble();
        double height = in.nextDouble();
        System.out.print("Coats of paint: ");
        int coats = in.nextInt();

        double area = width * height * coats;
        int tins = (int) Math.ceil(area / 12);

        System.out.printf("Area to cover: %.1f m2%n", area);
        System.out.println("Buy " + tins + " tins for $" + tins * 14);
    }
}
