import java.util.Scanner;

public class Main {
	public static double toCentimeters(int feet, int inches){
		int totalInches = feet * 12 + inches;
		return totalInches * 2.54;
	}

	public static void main(String[] args){
		Scanner sc = new Scanner(System.in);
		System.out.println("Height in feet and inches:");
		int ft = sc.nextInt();
		int in = sc.nextInt();
		double cm = toCentimeters(ft, in);
		System.out.printf("%d ft %d in = %.1f cm%n", ft, in, cm);
	}
}
