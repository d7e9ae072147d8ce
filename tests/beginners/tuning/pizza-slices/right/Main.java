import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Pizzas: ");
        int pizzas = input.nextInt();
        System.out.print("People: ");
        int people = input.nextInt();

        int slices = pizzas * 8;
        System.out.println("Each person gets " + slices / people + " slices.");
        System.out.println("Left over: " + slices % people);
    }
}
