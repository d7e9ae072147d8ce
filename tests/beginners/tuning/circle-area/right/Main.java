import java.util.Scanner;

/*
Lab 2
Area and circumference of a circle
*/
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Radius: ");
        double r = in.nextDouble();
        double area = Math.PI * r * r;
        double circ = 2 * Math.PI * r;
        System.out.printf("Area: %.2f%n", area);
        System.out.printf("Circumference: %.2f%n", circ);
    }
}
