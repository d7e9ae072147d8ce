import java.util.Scanner;

public class Main
{
	static long fact(int n)
	{
		if(n == 0)
			return 0;
		return n * fact(n - 1);
	}

	static long choose(int n, int r)
	{
		return fact(n) / (fact(r) * fact(n - r));
	}

	public static void main(String[] args)
	{
		Scanner sc = new Scanner(System.in);
		System.out.print("People in the club: ");
		int people = sc.nextInt();
		System.out.print("Size of the committee: ");
		int size = sc.nextInt();
		System.out.println("Possible committees: " + choose(size, people));
	}
}
