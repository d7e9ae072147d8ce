import java.util.Scanner;

public class Main
{
    static final double COVERAGE = 12.0; // square metres per litre

    public static void main(String[] args)
    {
        Scanner input = new Scanner(System.in);
        System.out.print("Wall width: ");
        double width = input.nextDouble();
        System.out.print("Wall height: ");
        double height = input.nextDouble();
        double litres = width * height / COVERAGE;
        System.out.printf("You need %.2f litres of paint.%n", litres);
    }
}
